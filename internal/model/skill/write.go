package skill

import (
	"encoding/json"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"rote/internal/platform/secret"
)

const maxLearnedFields = 200

// Write is a learned request that is more than a plain read. Its class says whether it changes anything.
type Write struct {
	Method string `json:"method"`
	Path   Path   `json:"path"`
	// Site is the registered domain that it goes to, if that is not the page's.
	Site string `json:"site,omitempty"`
	// Operation is the name of a GraphQL or RPC call, where one path serves many.
	Operation string `json:"operation,omitempty"`
	// Fields are the names in its Outline.
	Fields []string `json:"fields,omitempty"`
	// Carries gives, for each field that carried a typed value, the template of that value. A write has it until it has a contract.
	Carries map[string]string `json:"carries,omitempty"`
	// Verb is a word that the address's query must have, and Intent one that the body must have after a heal. Only library format 1 has them.
	Verb   string `json:"verb,omitempty"`
	Intent string `json:"intent,omitempty"`
	// Repeats is set if the step sent it more than once.
	Repeats bool `json:"repeats,omitempty"`
	// Answer is nil until Rote has seen the site accept the write.
	Answer *Answer `json:"answer,omitempty"`
	// Ends is set if the page took in the whole answer, which it may act on.
	Ends  bool  `json:"ends,omitempty"`
	Class Class `json:"class"`
	// Aside says, in JSON only, that a replay need not send the request.
	Aside bool `json:"aside,omitempty"`
	// ByPerson is set if a person decided the class, so that teaching the same steps again keeps it.
	ByPerson bool `json:"by_person,omitempty"`
	// Contract is nil until Rote has seen the write leave in a good run.
	Contract *Contract `json:"contract,omitempty"`
	Decided  Decided   `json:"decided,omitzero"`
}

// plainWrite is a Write without its methods for JSON.
type plainWrite Write

// MarshalJSON fills in Aside.
func (w Write) MarshalJSON() ([]byte, error) {
	w.Aside = !w.Required()
	return json.Marshal(plainWrite(w))
}

// UnmarshalJSON also reads a write of library format 1, which has Aside and no class.
func (w *Write) UnmarshalJSON(data []byte) error {
	if err := json.Unmarshal(data, (*plainWrite)(w)); err != nil {
		return err
	}
	switch {
	case w.Class != "":
	case w.Aside:
		w.Class = ClassHousekeeping
	default:
		w.Class = ClassWrite
	}
	w.Aside = false
	return nil
}

// Required reports whether a replay must send the request.
func (w Write) Required() bool { return w.Class == ClassWrite || w.Class == "" }

func (w Write) String() string { return strings.TrimSpace(w.Words().String()) }

var digitRun = regexp.MustCompile(`[0-9a-f]*\d[0-9a-f-]*`)

// IsLink reports whether the write is made by a GET.
func (w Write) IsLink() bool { return w.Method == "GET" } //nolint:usestdlibvars // a pure package cannot import net/http

// SameAsLearned reports whether two learned requests are the same call with the same names of fields.
func (w Write) SameAsLearned(other Write) bool {
	return w.String() == other.String() && w.Site == other.Site && slices.Equal(w.Fields, other.Fields)
}

// Is reports whether two values are the very same learned request of a step.
func (w Write) Is(other Write) bool {
	return w.Contract == other.Contract && w.Class == other.Class && w.Intent == other.Intent && w.SameAsLearned(other)
}

// AddRequest adds a learned request to a step's. How often a call is repeated depends on the data, so it is learned once.
func AddRequest(writes []Write, write Write) []Write {
	const mostOthers = 40
	at := slices.IndexFunc(writes, func(w Write) bool {
		return w.Class == write.Class && w.SameAsLearned(write) && reflect.DeepEqual(w.Contract, write.Contract)
	})
	switch {
	case at >= 0:
		writes[at].Repeats = write.Required()
	case write.Required() || len(writes) < mostOthers:
		writes = append(writes, write)
	}
	return writes
}

// Write learns a request that a step on a page sent. typed has the templates of the values entered since the last write.
func (b *Blanker) Write(request Request, page string, typed []string) Write {
	write := Write{Method: request.Method, Path: b.Path(request.URL, page), Operation: request.Operation(), Fields: b.FieldNames(request)}
	values := Values{Slots: b.slots}
	for _, template := range typed {
		if len(References(template)) > 0 || !HasSlot(template) || secret.Detect(LiteralPart(template)) != "" {
			continue
		}
		var carriers []string
		for name, value := range request.Outline() {
			if Verbatim.Allows(values.Fill(template), value) {
				carriers = append(carriers, name)
			}
		}
		// Where two fields hold the value, one may do so by chance.
		if len(carriers) == 1 && slices.Contains(write.Fields, carriers[0]) && !b.namedByOther(carriers[0], template) {
			if write.Carries == nil {
				write.Carries = map[string]string{}
			}
			write.Carries[carriers[0]] = template
		}
	}
	return write
}

// namedByOther reports whether a field is named after a value that was not typed into it, as a row's field is. Another run types into another field.
func (b *Blanker) namedByOther(field, typed string) bool {
	others := slices.Clone(b.slots)
	for _, slot := range slotsIn(typed) {
		if slot >= 0 && slot < len(others) {
			others[slot] = ""
		}
	}
	return NewBlanker(others).madeFromSlot(field)
}

// FieldNames lists the names of a request's fields, without numbers or secrets.
func (b *Blanker) FieldNames(request Request) []string {
	var names []string
	for name := range maps.Keys(request.Outline()) {
		if b.namedBySecret(name) {
			continue
		}
		if len(name) > 100 || secret.Detect(name) != "" || b.holdsSecret(name) {
			name = "*"
		}
		names = append(names, digitRun.ReplaceAllString(name, "#"))
	}
	slices.Sort(names)
	names = slices.Compact(names)
	return names[:min(len(names), maxLearnedFields)]
}

// SameCall reports whether a request has a learned write's method, path and operation.
// One part of the path may differ if isRows says that it is the record's own, for a site that names each row by a word.
func (w Write) SameCall(request Request, page string, isRows func(segment string) bool) bool {
	if request.Method != w.Method || request.Operation() != w.Operation || w.Verb != "" && !hasInQuery(request.URL, w.Verb) {
		return false
	}
	switch w.Path.differences(request.URL, page) {
	case 0:
		return true
	case 1:
		return w.Path.Widened(request.URL, isRows).Matches(request.URL, page)
	}
	return false
}

func hasInQuery(address, value string) bool {
	return strings.Contains(address+"&", "="+value+"&")
}

// SameFields reports whether a request has exactly a learned write's field names, and names no other action.
func (b *Blanker) SameFields(w Write, request Request) bool {
	var learned []string
	for _, name := range w.Fields {
		learned = append(learned, strings.TrimSuffix(name, "[]")) // library format 1 keeps the brackets of a form's list
	}
	slices.Sort(learned)
	namesIntent := w.Intent == "" || slices.ContainsFunc(request.Body, func(pair Pair) bool { return pair.Value == w.Intent })
	return slices.Equal(b.FieldNames(request), slices.Compact(learned)) && namesIntent
}
