package skill_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"rote/internal/model/skill"
)

const site = "http://a.test"

func isRows(segment string) bool { return segment == "xyz" }

func body(namesAndValues ...string) (pairs []skill.Pair) {
	for pair := range slices.Chunk(namesAndValues, 2) {
		pairs = append(pairs, skill.Pair{Name: pair[0], Value: pair[1]})
	}
	return pairs
}

func TestPaths(t *testing.T) {
	for _, c := range []struct{ taught, pattern, fits, differs string }{
		{"/v2/orders/81/refund?t=1", "/v2/orders/*/refund", "/v2/orders/9/refund", "/v2/orders/9/delete"},
		{"/users/ann-lee/edit", "/users/*/edit", "/users/bob/edit", "/teams/bob/edit"},
		{"/users/ann-lee", "/users/*", "/users/bob", "/users/bob/delete"},
		{"/cart;jsessionid=1#/step2", "/cart/step2", "/cart#/step2", "/cart#/step3"},
		{"/to/lee@example.com", "/to/*", "/to/x", "/to"},
	} {
		path := skill.NewBlanker([]string{"Ann Lee"}).Path(site+c.taught, site)
		if path.Pattern != c.pattern || !path.Matches(site+c.fits, site) || path.Matches(site+c.differs, site) {
			t.Errorf("%+v: %+v", c, path)
		}
	}
	file, nested := skill.NewBlanker([]string{"a.md"}).Path(site+"/src/a.md", site), skill.NewBlanker([]string{"docs/b.md"})
	if !file.Matches(nested.Fold(site+"/src/docs/b.md"), site) {
		t.Errorf("%+v must take a value with a slash", file)
	}
	approve := skill.NewBlanker(nil).Write(skill.Request{Method: "PUT", URL: site + "/orders/abc/approve"}, site, nil)
	if approve.SameCall(skill.Request{Method: "PUT", URL: site + "/orders/abc/reject"}, site, isRows) {
		t.Errorf("%+v must not pass for another action", approve)
	}
	if !approve.SameCall(skill.Request{Method: "PUT", URL: site + "/orders/xyz/approve"}, site, isRows) {
		t.Errorf("%+v must take another row's name", approve)
	}
	own := skill.NewBlanker(nil).Path(site+"/eu/save", site+"/eu")
	if !own.Matches(site+"/us/save", site+"/us") || own.Matches(site+"/us/save", site+"/eu") {
		t.Errorf("%+v must follow its page", own)
	}
}

func TestLearnedWrite(t *testing.T) {
	b := skill.NewBlanker([]string{"red"})
	write := b.Write(skill.Request{Method: "POST", URL: site + "/items/1", Body: body("colour", "red", "rows[1]", "x")}, site, []string{"{{slot:1}}"})
	for _, c := range []struct {
		method, path     string
		body             []skill.Pair
		call, sameFields bool
	}{
		{"POST", "/items/2", body("colour", "blue", "rows[7]", ""), true, true},
		{"POST", "/items/2", body("_method", "delete"), false, false},
		{"DELETE", "/items/2", nil, false, false},
		{"POST", "/users/2", nil, false, false},
	} {
		r := skill.Request{Method: c.method, URL: site + c.path, Body: c.body}
		if write.SameCall(r, site, isRows) != c.call || b.SameFields(write, r) != c.sameFields {
			t.Errorf("%+v against %+v", c, write)
		}
	}
}

func TestAWriteOfLibraryFormat1KeepsItsFieldsAndClass(t *testing.T) {
	var writes []skill.Write
	stored := `[{"method":"POST","path":{"pattern":"/x"},"fields":["ids[]","item.tags","json"]},{"method":"POST","path":{"pattern":"/y"},"aside":true}]`
	if err := json.Unmarshal([]byte(stored), &writes); err != nil || !writes[0].Required() || writes[1].Class != skill.ClassHousekeeping {
		t.Fatalf("%+v, %v", writes, err)
	}
	if encoded, _ := json.Marshal(writes); strings.Count(string(encoded), `"aside":true`) != 1 {
		t.Errorf("they are written as %s", encoded)
	}
	sent := append(body("ids[]", "1", "ids[]", "2", "item.tags[].name", "a"), skill.Pair{Name: "json.a", Whole: &skill.Pair{Name: "json"}}, skill.Pair{Name: "json.b"})
	if !skill.NewBlanker(nil).SameFields(writes[0], skill.Request{Body: sent}) {
		t.Errorf("%v are not the fields %v", sent, writes[0].Fields)
	}
}

func TestOnlyQueriesRead(t *testing.T) {
	for want, bodies := range map[bool][][]skill.Pair{
		true:  {body("query", "query Q { a }"), body("[].query", "{ a }", "[].query", "query B { b }")},
		false: {nil, body("query", "shoes"), body("title", "Errors", "query", `{job="web"}`), body("query", "mutation M { a }"), body("[].query", "{ a }", "[].query", "mutation M { b }")},
	} {
		for _, sent := range bodies {
			if got := (skill.Request{Method: "POST", Body: sent}).OnlyReads(); got != want {
				t.Errorf("%v only reads: %v", sent, got)
			}
		}
	}
}
