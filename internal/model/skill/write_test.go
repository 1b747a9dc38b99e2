package skill_test

import (
	"testing"

	"rote/internal/model/skill"
)

const site = "http://a.test"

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
	if approve.SameCall(skill.Request{Method: "PUT", URL: site + "/orders/abc/reject"}, site, true) {
		t.Errorf("%+v must not pass for another action", approve)
	}
	own := skill.NewBlanker(nil).Path(site+"/eu/save", site+"/eu")
	if !own.Matches(site+"/us/save", site+"/us") || own.Matches(site+"/us/save", site+"/eu") {
		t.Errorf("%+v must follow its page", own)
	}
}

func TestLearnedWrite(t *testing.T) {
	type fields = map[string]string
	b := skill.NewBlanker([]string{"red"})
	write := b.Write(skill.Request{Method: "POST", URL: site + "/items/1", Fields: fields{"colour": "red", "rows[1]": "x"}}, site, []string{"{{slot:1}}"})
	for _, c := range []struct {
		method, path     string
		fields           fields
		call, sameFields bool
		lost             string
	}{
		{"POST", "/items/2", fields{"colour": "<p>Blue</p>", "rows[7]": ""}, true, true, ""},
		{"POST", "/items/2", fields{"colour": "red", "rows[7]": ""}, true, true, "colour"},
		{"POST", "/items/2", fields{"_method": "delete"}, false, false, ""},
		{"DELETE", "/items/2", nil, false, false, ""},
		{"POST", "/users/2", nil, false, false, ""},
	} {
		r := skill.Request{Method: c.method, URL: site + c.path, Fields: c.fields}
		if write.SameCall(r, site, true) != c.call || b.SameFields(write, r) != c.sameFields || write.LostValue(r, skill.Values{Slots: []string{"blue"}}) != c.lost {
			t.Errorf("%+v against %+v", c, write)
		}
	}
}

func TestRequestsThatAreNoWrites(t *testing.T) {
	for _, c := range []struct {
		path, query   string
		reads, beacon bool
	}{
		{"/graphql", "query Q { a }", true, false}, {"/graphql", "mutation M { a }", false, false},
		{"/analytics/hit", "", false, true}, {"/forum?next=/beacon", "", false, false},
	} {
		r := skill.Request{Method: "POST", URL: site + c.path, Fields: map[string]string{"query": c.query}}
		if r.OnlyReads() != c.reads || r.IsBeacon() != c.beacon {
			t.Errorf("%+v", c)
		}
	}
}
