package skill

// Class is the part that a request plays in a step.
type Class string

// The classes of request.
const (
	// ClassWrite changes something. A replay must send it, and the site must accept it.
	ClassWrite Class = "write"
	// ClassDraft is a write that need not come, such as an autosave before the real one.
	ClassDraft Class = "draft"
	// ClassRead only fills a list, suggestions or a preview, although it is no GET.
	ClassRead Class = "read"
	// ClassHousekeeping is the page's own business, such as a lock or a report. It is let through, never required, and not listed.
	ClassHousekeeping Class = "housekeeping"
)

// Changes reports whether a request of the class is a write: listed, held in a rehearsal, and never repeated.
func (c Class) Changes() bool { return c == ClassWrite || c == ClassDraft }
