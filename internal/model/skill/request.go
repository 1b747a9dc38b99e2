package skill

import (
	"regexp"
	"slices"
	"strings"
)

// Request is a request as a page sent it.
type Request struct {
	Method string
	URL    string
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

// Closed returns pairs with some of the opened texts as they were before.
func Closed(pairs []Pair, keepsWhole func(Pair) bool) []Pair {
	var closed []Pair
	for i := 0; i < len(pairs); i++ {
		whole := pairs[i].Whole
		if whole == nil || !keepsWhole(*whole) {
			closed = append(closed, pairs[i])
			continue
		}
		closed = append(closed, *whole)
		for i+1 < len(pairs) && pairs[i+1].isInside(*whole) {
			i++
		}
	}
	return closed
}

func (p Pair) isInside(whole Pair) bool {
	beginsAnother := p.Whole != nil && p.Whole.Name == whole.Name
	return !beginsAnother && (strings.HasPrefix(p.Name, whole.Name+".") || strings.HasPrefix(p.Name, whole.Name+"["))
}

// values returns what a body has under a name, also in each call of a batch.
func (r Request) values(name string) (values []string) {
	for _, pair := range r.Body {
		if strings.TrimPrefix(pair.Name, "[].") == name {
			values = append(values, pair.Value)
		}
	}
	return values
}

func (r Request) value(name string) string { return append(r.values(name), "")[0] }

var (
	graphQLOperation = regexp.MustCompile(`^\s*(query\b|mutation\b|\{)\s*(\w*)`)
	unnamedMutation  = regexp.MustCompile(`^\s*mutation\s*(?:\([^)]*\))?\s*\{\s*(\w+)`)
	graphQLField     = regexp.MustCompile(`^(?:\[\]\.)?(?:variables|operationName|extensions)\b`)
	operationName    = regexp.MustCompile(`^[A-Za-z_][A-Za-z_./-]{0,60}$`)
)

// Operation names the call that a request makes by GraphQL or JSON-RPC, or the method that a form stands for. It may be "".
func (r Request) Operation() string {
	names := []string{r.value("operationName"), r.value("_method")}
	if match := graphQLOperation.FindStringSubmatch(r.value("query")); match != nil {
		names = append(names, match[2])
	}
	if match := unnamedMutation.FindStringSubmatch(r.value("query")); match != nil {
		names = append(names, match[1])
	}
	if r.value("jsonrpc") != "" {
		names = append(names, r.value("method"))
	}
	for _, name := range names {
		if operationName.MatchString(name) {
			return name
		}
	}
	return ""
}

// OnlyReads reports whether a request changes nothing by its own account: a GET, or GraphQL queries sent by POST.
func (r Request) OnlyReads() bool {
	if slices.Contains([]string{"GET", "HEAD", "OPTIONS"}, r.Method) {
		return true
	}
	queries := r.values("query")
	return len(queries) > 0 && !r.Unread && !r.savesQuery() && !slices.ContainsFunc(queries, func(query string) bool {
		return !graphQLOperation.MatchString(query) || !strings.Contains(query, "{") || strings.Contains(query, "mutation")
	})
}

// savesQuery reports whether a query comes with fields of which none is GraphQL's, as it does in a form that gives it a name.
func (r Request) savesQuery() bool {
	hasGraphQLs := slices.ContainsFunc(r.Body, func(field Pair) bool { return graphQLField.MatchString(field.Name) })
	return !hasGraphQLs && len(r.values("query")) < len(r.Body)
}

// Outline returns the body's outer fields, each with its first value: lists stay closed, and so does what lies more than four levels deep.
// A learned write names its fields in this way.
func (r Request) Outline() map[string]string {
	const deepest = 4
	outline := map[string]string{}
	for _, pair := range Closed(r.Body, func(Pair) bool { return true }) {
		name := strings.TrimPrefix(pair.Name, "[].")
		levels := strings.Split(name, ".")
		name = strings.Join(levels[:min(len(levels), deepest)], ".")
		if list, _, inList := strings.Cut(name, "[]."); inList {
			name = list
		}
		name = strings.TrimSuffix(name, "[]")
		if _, known := outline[name]; !known && name != "" {
			outline[name] = pair.Value
		}
	}
	return outline
}
