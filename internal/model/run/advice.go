package run

// The advice that many failures share.
const (
	TeachAgain   = "Teach the task again."
	TeachIfRight = "Teach the task again if that is right."
	CheckSiteUp  = "Check that the site is up."
)
