package gate

import (
	"strings"
	"testing"

	"rote/internal/engine/observed"
	"rote/internal/model/skill"
)

func TestOnlyAnotherPageOfAQueryPasses(t *testing.T) {
	post := func(path, body string) (r observed.Request) {
		r.Method, r.URL = "POST", "https://depot.test"+path
		for field := range strings.FieldsSeq(body) {
			name, value, _ := strings.Cut(field, "=")
			r.Body = append(r.Body, skill.Pair{Name: name, Value: value})
		}
		return r
	}
	query := post("/rpc", "do=list from=0 after=")
	query.Answer = &observed.Answer{Fields: []skill.Pair{{Name: "cursor", Value: "xK9"}}}
	for name, c := range map[string]struct {
		request      observed.Request
		surely, want bool
	}{
		"a later offset":           {post("/rpc", "do=list from=25 after="), false, true},
		"the answer's cursor":      {post("/rpc", "do=list from=0 after=xK9"), false, true},
		"a number that is added":   {post("/rpc", "do=list from=0 after= page=2"), true, true},
		"added by a lone button":   {post("/rpc", "do=list from=0 after= drop=2"), false, false},
		"another verb":             {post("/rpc", "do=purge from=25 after="), true, false},
		"a field that is left out": {post("/rpc", "from=25 after="), true, false},
		"another path":             {post("/purge", "do=list from=25 after="), true, false},
		"the very same":            {query, true, false},
	} {
		if got := AsksAnotherPage(query, c.request, c.surely); got != c.want {
			t.Errorf("%s: got %t", name, got)
		}
	}
}
