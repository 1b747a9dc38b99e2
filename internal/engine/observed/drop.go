package observed

// Drop is what is known of a drag that has ended.
type Drop struct {
	Before, After Standing
	// Native is set for an HTML drag, of which the browser says whether the page accepted it.
	Native bool
	// Acted is set if the step sent a write, opened a dialog of the browser or downloaded a file.
	Acted bool
}

// Taken reports whether the page took the card where it was dropped. Lists often write even when a card only snaps back.
func (d Drop) Taken() bool {
	before, after := d.Before, d.After
	acted := d.Acted && (!d.Native || after.Dropped || after.Gone)
	switch {
	case after.Gone:
		return acted
	case after.Inside, after.Shown < before.Shown, after.Dialogs > before.Dialogs:
		return true
	case before.List:
		return after.Text != before.Text
	case after.Gap != before.Gap:
		return d.tookItsPlace()
	}
	return acted || after.Text != before.Text || after.Over && !before.Over
}

// Arrived reports whether the card itself is to be seen at its destination.
func (d Drop) Arrived() bool { return d.After.Inside || d.After.Gap != d.Before.Gap }

// tookItsPlace reports whether the card has come to stand next to the destination, on its far side, or has changed places with it.
func (d Drop) tookItsPlace() bool {
	before, after := d.Before.Gap, d.After.Gap
	isNext := after == 1 || after == -1
	return isNext && before*after <= 0 || after == -before
}
