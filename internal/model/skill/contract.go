package skill

import "strings"

// Contract says where each field of a write comes from. A replay's write leaves only if its contract explains every field.
type Contract struct {
	// Terms has one term for each value that teaching saw sent. A name that is sent several times has several.
	Terms []Term `json:"terms"`
	// FixedPath is set if no record led to the page, so that the write may not follow the page to another address, such as another account's.
	FixedPath bool `json:"fixed_path,omitempty"`
	// OnlyMarks is set for a request that is no required write, and whose terms only tell it from other calls to its address.
	OnlyMarks bool `json:"only_marks,omitempty"`
}

// FieldOrigin is where a field's value comes from.
type FieldOrigin string

// The origins of a field.
const (
	// OriginInput follows from an input or a secret, or from what a step typed, chose or ticked.
	OriginInput FieldOrigin = "input"
	// OriginRecord came with the row, page or dialog that an input or the start address led to. Its value is never stored.
	OriginRecord FieldOrigin = "record"
	// OriginGenerated is a token, a time, a counter or a default date. Anything of its form will do.
	OriginGenerated FieldOrigin = "generated"
	// OriginFixed is everything else. It must be as taught.
	OriginFixed FieldOrigin = "fixed"
	// OriginAny is a person's word that the field may hold anything, any number of times, or be missing.
	OriginAny FieldOrigin = "vary"
)

// Form is how a value is compared.
type Form string

// The forms of a value that follows from an input. With none, it is the same text.
const (
	// AsTidied is the text in another letter case, or with other spaces or marks, as in a slug or a masked phone number.
	AsTidied Form = "tidied"
	// AsMarkup is the text inside HTML.
	AsMarkup Form = "markup"
	// AsNumber is the same number, times the term's Factor.
	AsNumber Form = "number"
	// AsDate is the same date or time, in the term's Order.
	AsDate Form = "date"
	// AsDay is a date of which an input gives only the day.
	AsDay Form = "day"
	// AsPart is any text that has the input in it.
	AsPart Form = "part"
	// AsFile is the content, size or type of the file that the input names.
	AsFile Form = "file"
	// AsChoice is what the page holds for the option, box or field that the step set, such as the option's id.
	AsChoice Form = "choice"
	// AsTick is what the page sends for the state that a boolean input has given a box.
	AsTick Form = "tick"
)

// The forms of a generated value, besides AsNumber and AsDate.
const (
	AsToken Form = "token"
	// AsNext is the term's Value, or a later number of the same series.
	AsNext Form = "next"
)

// AsAddress is a path or an address whose ids may differ. It may be the form of an input or of a fixed value.
const AsAddress Form = "address"

// Source is where a replay finds the values that its record came with.
type Source string

// The sources of a record's values. With none, teaching could not find the value, and any will do.
const (
	// InControl is the form's field of the same name.
	InControl Source = "control"
	// InRecordRow is the row that an input pointed at.
	InRecordRow Source = "row"
	// InAddresses is the address of one of the run's pages.
	InAddresses Source = "address"
	// InPage is anywhere in the record's page.
	InPage Source = "page"
	// InData is the data that the page fetched.
	InData Source = "data"
	// InEntry is the part of that data, or of a script, that is about the record which an input names.
	InEntry Source = "entry"
)

// Term explains one value of a write.
type Term struct {
	// Field is a template for the field's name, with # for each number in it. A field of the query begins with ?, and a part of the path with /.
	Field  string      `json:"field"`
	Origin FieldOrigin `json:"origin"`
	// Value is a template for an input, and plain text for a fixed value or a next number.
	Value string `json:"value,omitempty"`
	// Digest is a keyed hash that stands in for a fixed value which is sensitive or long.
	Digest string `json:"digest,omitempty"`
	Form   Form   `json:"form,omitempty"`
	// Factor is what an input's number is multiplied by, such as 100 for cents. Order is that of a date's day, month and year.
	Factor string `json:"factor,omitempty"`
	Order  string `json:"order,omitempty"`
	// Chance is the taught value of a field that may only have held an input by chance. It may be sent instead.
	Chance string `json:"chance,omitempty"`
	// Ticked or Unticked is what a script sent for a box, in the one state that teaching saw.
	Ticked   string `json:"ticked,omitempty"`
	Unticked string `json:"unticked,omitempty"`
	// Follows is the template of the input in answer to which the page made a record's value, such as the id of an option.
	Follows string `json:"follows,omitempty"`
	// Source is set for a record's value, and for a fixed one that came with the start page, so that another start address may bring another.
	Source Source `json:"source,omitempty"`
	// Filled and Blank say whether a hidden field of the record had a value. That tells overwriting from creating.
	Filled bool `json:"filled,omitempty"`
	Blank  bool `json:"blank,omitempty"`
	// ByPerson is set if a person decided the term, so that teaching the same steps again keeps it.
	ByPerson bool `json:"by_person,omitempty"`
}

// Input returns the template that a field follows from, or "".
func (t Term) Input() string {
	if t.Origin == OriginInput {
		return t.Value
	}
	return t.Follows
}

// InAddress reports whether the field is part of the write's path or query.
func (t Term) InAddress() bool {
	return strings.HasPrefix(t.Field, "?") || strings.HasPrefix(t.Field, "/")
}
