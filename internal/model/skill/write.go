package skill

import (
	"cmp"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"

	"rote/internal/platform/secret"
)

const maxLearnedFields = 200

// Request is a request as a page sent it.
type Request struct {
	Method string
	URL    string
	// Fields has the body's form or JSON fields, each with its first value.
	Fields map[string]string
	// Body has the body's fields, in their order. A name may come several times.
	Body []Pair
	// Unread is set if Body is not the whole body, because that is past a limit or the browser withheld it.
	Unread bool
}

// Pair is one value of a request or an answer, with its name.
type Pair struct {
	Name, Value string
	// File is set if Value is only the name of a file, whose content is left out.
	File bool
	// Whole is set on the first pair of a text that was itself JSON, and has been opened. It is that text, with its own name.
	Whole *Pair
}

// Write is a learned request other than GET.
type Write struct {
	Method string `json:"method"`
	Path   Path   `json:"path"`
	// Operation is the name of a GraphQL or RPC call, where one path serves many.
	Operation string   `json:"operation,omitempty"`
	Fields    []string `json:"fields,omitempty"`
	// Carries gives, for each field that carried a typed value, the template of that value.
	Carries map[string]string `json:"carries,omitempty"`
	// Verb is the action that the address's query names, where one script serves many.
	Verb string `json:"verb,omitempty"`
	// Intent is the same for an action named in the body. It may follow a choice on the page, so only a heal insists on it.
	Intent string `json:"intent,omitempty"`
	// Answer is nil until Rote has seen the site accept the write.
	Answer *Answer `json:"answer,omitempty"`
	// Ends is set if the page took in the whole answer, which it may act on.
	Ends  bool  `json:"ends,omitempty"`
	Class Class `json:"class"`
	// ByPerson is set if a person decided the class, so that teaching the same steps again keeps it.
	ByPerson bool `json:"by_person,omitempty"`
	// Contract is nil until Rote has seen the write leave in a good run.
	Contract *Contract `json:"contract,omitempty"`
	Decided  Decided   `json:"decided,omitzero"`
}

// UnmarshalJSON also reads a write of library format 1, which says only whether it was the step's work.
func (w *Write) UnmarshalJSON(data []byte) error {
	type plain Write
	stored := struct {
		*plain
		Aside bool `json:"aside"`
	}{plain: (*plain)(w)}
	if err := json.Unmarshal(data, &stored); err != nil {
		return err
	}
	switch {
	case w.Class != "":
	case stored.Aside:
		w.Class = ClassHousekeeping
	default:
		w.Class = ClassWrite
	}
	return nil
}

// Required reports whether a replay must send the request.
func (w Write) Required() bool { return w.Class == ClassWrite || w.Class == "" }

func (w Write) String() string { return strings.TrimSpace(w.Words().String()) }

var (
	digitRun         = regexp.MustCompile(`[0-9a-f]*\d[0-9a-f-]*`)
	graphQLOperation = regexp.MustCompile(`^\s*(query\b|mutation\b|\{)\s*(\w*)`)
	unnamedMutation  = regexp.MustCompile(`^\s*mutation\s*(?:\([^)]*\))?\s*\{\s*(\w+)`)
	operationName    = regexp.MustCompile(`^[A-Za-z_][A-Za-z_./-]{0,60}$`)
)

// Operation names the call that a request makes through a shared endpoint, or returns "".
func (r Request) Operation() string {
	names := []string{r.Fields["operationName"], r.Fields["_method"]}
	if match := graphQLOperation.FindStringSubmatch(r.Fields["query"]); match != nil {
		names = append(names, match[2])
	}
	if match := unnamedMutation.FindStringSubmatch(r.Fields["query"]); match != nil {
		names = append(names, match[1])
	}
	if r.Fields["jsonrpc"] != "" {
		names = append(names, r.Fields["method"])
	}
	for _, name := range names {
		if operationName.MatchString(name) {
			return name
		}
	}
	return ""
}

var verbInQuery = regexp.MustCompile(`[?&](?:action|act|op|do|cmd|_method)=([A-Za-z_.-]{1,40})(?:&|$)`)

func (r Request) verb() string {
	if match := verbInQuery.FindStringSubmatch(r.URL); match != nil {
		return match[1]
	}
	return ""
}

func (r Request) intent() string {
	return cmp.Or(r.Fields["action"], r.Fields["_action"], r.Fields["intent"], r.Fields["op"])
}

// OnlyReads reports whether a request changes nothing by its own account: a GET, or a GraphQL query sent by POST.
func (r Request) OnlyReads() bool {
	if slices.Contains([]string{"GET", "HEAD", "OPTIONS"}, r.Method) {
		return true
	}
	query := r.Fields["query"]
	return graphQLOperation.MatchString(query) && strings.Contains(query, "{") && !strings.Contains(query, "mutation")
}

var (
	beaconPath     = regexp.MustCompile(`(?i)/(?:beacons?|analytics|telemetry|rum|heartbeat|keepalive|csp-report|g/collect|cdn-cgi)(?:[/.?]|$)`)
	incidentalPath = regexp.MustCompile(`(?i)/(?:collect|metrics|track(?:ing)?|logs?|events?|ping|stats|views?|envelope)(?:[/.?]|$)`)
)

// IsBeacon reports whether a script's request only reports on the visitor, going by its path.
func (r Request) IsBeacon() bool { return beaconPath.MatchString(r.Path()) }

// MayBeBeacon reports whether a request looks like a report, although some sites do real work at such a path.
func (r Request) MayBeBeacon() bool { return incidentalPath.MatchString(r.Path()) }

// Path returns the address without its origin and query.
func (r Request) Path() string {
	_, rest := splitOrigin(r.URL)
	path, _, _ := strings.Cut(rest, "?")
	return path
}

// Write learns a request that a step on a page sent. typed has the templates of the values entered since the last write.
func (b *Blanker) Write(request Request, page string, typed []string) Write {
	write := Write{Method: request.Method, Path: b.Path(request.URL, page), Operation: request.Operation(), Fields: b.FieldNames(request)}
	if verb := request.verb(); !b.madeFromSlot(verb) && !b.holdsSecret(verb) {
		write.Verb = verb
	}
	if intent := request.intent(); operationName.MatchString(intent) && !b.madeFromSlot(intent) && !b.holdsSecret(intent) {
		write.Intent = intent
	}
	values := Values{Slots: b.slots}
	for _, template := range typed {
		if len(References(template)) > 0 || !HasSlot(template) || secret.Detect(literalPart(template)) != "" {
			continue
		}
		var carriers []string
		for name, value := range request.Fields {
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
	for name := range maps.Keys(request.Fields) {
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
// perRow allows one inner or final segment to differ, for a site that names each row in a way that Rote did not recognise.
func (w Write) SameCall(request Request, page string, perRow bool) bool {
	if request.Method != w.Method || request.Operation() != w.Operation || w.Verb != "" && request.verb() != w.Verb {
		return false
	}
	differences := w.Path.differences(request.URL, page)
	if differences != 1 || !perRow || strings.Contains(w.Path.Pattern, "*") {
		return differences == 0
	}
	pattern, segments := segmentsOf(w.Path.Pattern), segmentsOf(request.URL)
	if len(pattern) < 2 || pattern[0] != segments[0] {
		return false
	}
	last := len(pattern) - 1
	endsInRow := w.Method != "POST" && !actionWords[pattern[last]] && !actionWords[segments[last]] //nolint:usestdlibvars // a pure package cannot import net/http
	return pattern[last] == segments[last] || endsInRow || actionWords[pattern[last-1]]
}

var actionWords = wordSet("delete remove edit update archive close cancel approve reject refund enable disable lock unlock publish restore")

// SameFields reports whether a request has exactly a learned write's field names, and names no other action.
func (b *Blanker) SameFields(w Write, request Request) bool {
	return slices.Equal(b.FieldNames(request), w.Fields) && (w.Intent == "" || w.Intent == request.intent())
}

// LostValue names a field of the request that should carry a typed value and holds something else, or returns "".
func (w Write) LostValue(request Request, values Values) string {
	for _, name := range slices.Sorted(maps.Keys(w.Carries)) {
		sent, present := request.Fields[name]
		typed := values.Fill(w.Carries[name])
		// 50 holds the digits of 5, and is another number.
		switch (Entry{}).compare(typed, sent) {
		case sameMeaning:
			continue
		case otherMeaning:
			return name
		}
		// Markup and masks may change a value's marks, and an editor may wrap it, but its letters and digits stay.
		if present && !strings.Contains(alphanumeric(sent), alphanumeric(typed)) {
			return name
		}
	}
	return ""
}
