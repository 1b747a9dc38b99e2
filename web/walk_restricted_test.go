package web

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"rote/db/dbtest"
	"rote/internal/access/auth"
	"rote/internal/automate/batches"
	"rote/internal/model/host"
	"rote/internal/model/run"
)

// hostMark is in everything that furnish gives a host.
const hostMark = "quincetree"

// furnish gives a host one of each thing that can come from it, and returns their ids by the word for them in a path.
func (s *site) furnish(hostName string) map[string]string {
	ctx := dbtest.Context(s.t)
	ids := map[string]string{"hosts": hostName}
	ids["skills"] = s.api(post, "/skills", `{"host": "`+hostName+`", "task": "Refund `+hostMark+` \"1042\"", "action_log": `+refundLog+`}`).id()
	troubled := must(s.Library.RecordLog(ctx, hostName, "Export "+hostMark, exportLog, "ada")).Skill.ID
	s.api(post, "/skills/"+troubled+"/replays", `{"rev": 1, "ok": false}`).is(200)
	s.addRun(hostName, "Wait for "+hostMark)
	failed := s.addRun(hostName, "Export "+hostMark)
	s.addEvents(failed, run.Event{Kind: run.EventAction, Text: "Click " + hostMark})
	check(s.DB.Runs.AddFile(ctx, failed.ID, run.File{Kind: "download", Name: hostMark + ".txt", Data: []byte(hostMark)}))
	s.endRun(failed, run.Failed)
	ids["runs"], ids["files"] = failed.ID, must(s.DB.Runs.Files(ctx, failed.ID))[0].ID
	ids["trackers"], ids["conversations"] = failed.ID, failed.ID
	s.api(put, "/hosts/"+hostName+"/secrets/"+hostMark, `{"value": "made up"}`).is(204)
	check(s.DB.SignIns.Save(ctx, hostName, hostMark, []byte("{}"), host.Renewal{}))
	ids["secrets"], ids["sign-ins"] = hostMark, hostMark
	ids["corrections"] = s.api(post, "/corrections", `{"host": "`+hostName+`", "action_type": "click", "description": "Use `+hostMark+`",
		"original_target": {"selector": "#refund"}, "corrected_target": {"selector": "#`+hostMark+`"}}`).id()
	ids["packs"] = s.api(get, "/packs", "").id()
	s.api(post, "/runs/"+failed.ID+"/feedback", `{"verdict": "incorrect"}`).is(200)
	ids["batches"] = must(s.Batches.Create(ctx, batches.Upload{SkillID: ids["skills"], Name: hostMark + ".csv", Content: []byte(hostMark + "\n7\n")}, "ada")).ID
	return ids
}

var (
	namedParameter = regexp.MustCompile(`([\w-]+)/(:\w+|\*)`)
	// A stream refuses with a 200, since a browser would otherwise connect again.
	emptyStream = regexp.MustCompile(`^event: (close|\w+\ndata: .*no such)`)
)

// about fills a route's parameters with a furnished host's ids. own reports whether the route is then about that host alone.
func (r route) about(ids map[string]string) (path string, own bool) {
	path = namedParameter.ReplaceAllStringFunc(r.path, func(part string) string {
		word, _, _ := strings.Cut(part, "/")
		own = own || ids[word] != "" && word != "packs" && word != "files"
		return word + "/" + cmp.Or(ids[word], "x")
	})
	return path, own
}

func TestNothingOfARestrictedHostLeaks(t *testing.T) {
	const bank, task = "bank.test", `Refund ` + hostMark + ` "7"`
	s := newSite(t)
	insider, outsider := s.member("grace", auth.Builder), s.member("alan", auth.Builder)
	ids := s.furnish(bank)
	s.api(put, "/hosts/"+shop+"/identity-providers", `{"identity_providers": ["`+bank+`"]}`).is(204)
	check(s.Hosts.SetAccess(dbtest.Context(t), bank, host.Access{Restricted: true, People: []string{"grace"}, Tokens: []string{"grace"}}))
	before := s.api(get, "/hosts/"+bank, "").body
	traces := []string{bank, hostMark, ids["skills"], ids["runs"], ids["corrections"], ids["batches"]}
	// An answer may repeat what it was asked.
	clean := func(got reply, asked string) reply {
		return got.lacks(slices.DeleteFunc(slices.Clone(traces), func(trace string) bool { return strings.Contains(got.asked+asked, trace) })...)
	}
	naming := url.Values{"host": {bank}, "skill": {ids["skills"]}, "skill_id": {ids["skills"]}, "run": {ids["runs"]}}
	shown := 0
	for _, r := range routes(s.Deps) {
		if r.access.door != pages && r.access.door != bearer || r.access.role == auth.Admin || ownAffairs.MatchString(r.path) {
			continue
		}
		path, own := r.about(ids)
		got := clean(outsider.ask(r, path, nil), "")
		if onlyReads(r.method) && got.status == 303 {
			got = clean(outsider.ask(r, got.header.Get("Location"), nil), "")
		}
		if own && got.status < 400 && !emptyStream.MatchString(got.body) {
			t.Errorf("%s answers an outsider with %d: %.200s", got.asked, got.status, got.excerpt())
		}
		switch {
		case onlyReads(r.method):
			if strings.Contains(insider.ask(r, path, nil).body, hostMark) {
				shown++
			}
			if !own {
				clean(outsider.ask(r, path+"?"+naming.Encode(), nil), "")
				clean(outsider.ask(r, path+"?q=refund", nil), "")
			}
		case !own:
			for _, fields := range []url.Values{{"task": {task}}, {"task": {task}, "host": {bank}}, {"run": {ids["runs"]}}, {"run_id": {ids["runs"]}}} {
				clean(outsider.ask(r, path, fields), fields.Encode())
			}
		}
	}
	if shown < 15 {
		t.Errorf("only %d routes show an insider the host, so the walk proves little", shown)
	}
	for path, body := range map[string]string{
		"/runs":        `{"task": "Look", "url": "http://BANK.test:80/", "sign_in": "` + hostMark + `"}`,
		"/skills":      `{"host": "https://Bank.test/", "task": "Export \"1042\"", "action_log": ` + refundLog + `}`,
		"/corrections": `{"host": "` + bank + `", "description": "Wait", "wait_time": 1}`,
	} {
		s.api(post, path, body, outsider.token...).is(403, "restricted")
	}
	if after := s.api(get, "/hosts/"+bank, "").body; after != before {
		t.Errorf("the outsider changed the host from\n%s to\n%s", before, after)
	}
}
