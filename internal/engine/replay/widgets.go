package replay

// widgets works the controls that a page draws itself.
type widgets struct{}

func newWidgets(*Session) *widgets { return &widgets{} }
