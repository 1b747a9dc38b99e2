package skill

import "slices"

// Edition is that of the effects which are learned now. Those of edition 0 have no contracts.
const Edition = 1

// Effect is what a step did when it was taught, with what varies left out. A replay checks it.
type Effect struct {
	// Edition is how much Rote knew to look for when it learned the effect. An earlier one is studied again on its next good run.
	Edition int `json:"edition,omitempty"`
	// Holds says how the field showed the typed value.
	Holds Format `json:"holds,omitempty"`
	// Entry says how the value was typed and spelled, and whether the field was then left.
	Entry Entry `json:"entry,omitzero"`
	// Kept is set if the field still held its value just before the next write.
	Kept bool `json:"kept,omitempty"`
	// InField is set if a key went to the field that was entered last.
	InField bool `json:"in_field,omitempty"`
	// Subject is what the page had to show before the step.
	Subject *Subject `json:"subject,omitempty"`
	// Dialogs are the native dialogs that the step opened.
	Dialogs []Dialog `json:"dialogs,omitempty"`
	// Asks is the text of the dialog in the page that the step answered.
	Asks string `json:"asks,omitempty"`
	// AsksNumbers says where the numbers in that text come from.
	AsksNumbers *Contract `json:"asks_numbers,omitempty"`
	// Writes are the step's requests, other than plain reads.
	Writes []Write `json:"writes,omitempty"`
	// Loads are the paths that the page fetched because of the step. A replay waits for them and does not insist on them.
	Loads []Path `json:"loads,omitempty"`
	// Refills has the keys of the lists to choose from that the step gave other options.
	Refills []uint32 `json:"refills,omitempty"`
	// Navigates is set if a new document loaded.
	Navigates bool `json:"navigates,omitempty"`
	// Address is where the tab went, if that changed.
	Address  *Path `json:"address,omitempty"`
	OpensTab bool  `json:"opens_tab,omitempty"`
	// ClosesTab is set if the step's tab closed, as a sign-in window does.
	ClosesTab bool `json:"closes_tab,omitempty"`
	Downloads bool `json:"downloads,omitempty"`
	// FileKind is the kind of file that was downloaded, by its bytes.
	FileKind string `json:"file_kind,omitempty"`
	// FileColumns is how many columns it had, if it was a table in plain text.
	FileColumns int `json:"file_columns,omitempty"`
	// Signs are how the page confirmed the step's write. An effect without them is checked by its Notices or Shows.
	Signs *Signs `json:"signs,omitempty"`
	// Notices are the confirmations that appeared in a status, toast or similar place.
	Notices []string `json:"notices,omitempty"`
	// Redirects is set if the site chose that address, so that reaching it says the step worked.
	Redirects bool `json:"redirects,omitempty"`
	// Shows are other texts that appeared. Any one of them will do.
	Shows []string `json:"shows,omitempty"`
	// Warnings are texts that appeared although the step worked, and confirm nothing, such as a word of progress.
	Warnings []string `json:"warnings,omitempty"`
	// Removes is set if the target was gone afterwards.
	Removes bool `json:"removes,omitempty"`
	// Changes is set if the page changed in any visible way.
	Changes bool `json:"changes,omitempty"`
	// Toggles is the target's pressed, selected or checked state afterwards, if the step changed it.
	Toggles string `json:"toggles,omitempty"`
	// Flip is how a target that declares no such state changed its looks.
	Flip *Flip `json:"flip,omitempty"`
	// Pick is what a click on an option or a day did to its field.
	Pick *Pick `json:"pick,omitempty"`
	// Gauge is set if the step gives a slider or a stepper its value.
	Gauge bool `json:"gauge,omitempty"`
	// Unfolds is set if a click only opened a folded part of the page, which another click would close.
	Unfolds bool `json:"unfolds,omitempty"`
	// Untried is set if a box was already as the step wanted it, so that what a click on it does was never seen.
	Untried bool `json:"untried,omitempty"`
	// Popup is set if the step only dismissed a popup, which need not be there next time.
	Popup bool `json:"popup,omitempty"`
	// Guest is set if the step's page offered a way to sign in, so that such an offer is no sign of an expired sign-in.
	Guest bool `json:"guest,omitempty"`
	// GuestAfter is the same for the page after the step.
	GuestAfter bool `json:"guest_after,omitempty"`
	// Reads is the shape of what a read step found.
	Reads Shape `json:"reads,omitempty"`
	// Renewed is set if the step before a read brought up what was read.
	Renewed bool `json:"renewed,omitempty"`
	// Columns are the headers of the table that a read step found.
	Columns []string `json:"columns,omitempty"`
	// Listing is what a read step learned of the list around its rows.
	Listing Listing `json:"listing,omitzero"`
	// SettlesMS is how long the page kept changing after the step. It bounds the wait for changes that a replay does not insist on.
	SettlesMS int `json:"settles_ms,omitempty"`
}

// Wrote reports whether the step sent a write that a replay must send too.
func (e *Effect) Wrote() bool {
	return e != nil && slices.ContainsFunc(e.Writes, Write.Required)
}

// Dialog is a native alert, confirm or prompt.
type Dialog struct {
	Type    string `json:"type"`
	Message string `json:"message"`
	// Numbers says where the numbers in a question come from.
	Numbers *Contract `json:"numbers,omitempty"`
}

// Shape is the kind of value that a read step found.
type Shape string

// The shapes of a read value.
const (
	ShapeEmpty  Shape = "empty"
	ShapeText   Shape = "text"
	ShapeNumber Shape = "number"
	ShapeRows   Shape = "rows"
)
