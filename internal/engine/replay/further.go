package replay

// further looks for a target that the page has not drawn.
type further struct{}

// lookedFurther is how far one step has looked.
type lookedFurther struct{}

func newFurther(*Session) *further { return &further{} }
