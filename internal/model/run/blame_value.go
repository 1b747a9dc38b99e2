package run

// BlamesValue reports whether a replay stopped because a value of its task names nothing on the page, or several things.
func (r Reason) BlamesValue() bool { return r == ValueNotOnPage || r == ValueAmbiguous }
