package skill

// RoleDay is the role of a target that is a day in a calendar. Its name is the date.
const RoleDay = "day"

// Pick is what a click on an option or a day did to the field that offered it.
type Pick struct {
	// Shown is set if the field shows what is chosen in it.
	Shown bool `json:"shown,omitempty"`
	// Several is set if it takes several options, so that a second click would take one out again.
	Several bool `json:"several,omitempty"`
	// Drops is set if the click took the option out.
	Drops bool `json:"drops,omitempty"`
	// Closes is set if the list closed.
	Closes bool `json:"closes,omitempty"`
}

// StaysOpen reports whether a step picked from a list that then stayed open.
func (e *Effect) StaysOpen() bool { return e != nil && e.Pick != nil && !e.Pick.Closes }
