package e2e

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"

	. "rote/internal/e2e/rig"
	"rote/internal/model/run"
)

// telling finds a piece of any secret in this file, since each of their words begins with zq. Ids have no such run of letters.
var telling = regexp.MustCompile(`(?i).{0,80}zq(?:ash|birch|cedar|elm|fir|oak|yew).{0,40}`)

// echoingSite saves a key, and repeats it in addresses, texts, links and a file's name.
func echoingSite(t *testing.T, keys ...string) *Site {
	pages := Pages{
		"/": HTML(form(`<label>Key <input id=key name=key type=password></label><button>Save</button>`)),
		"POST /save": func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Location", "/keys/"+strings.ReplaceAll(url.PathEscape(r.FormValue("key")), "%2F", "/"))
			w.WriteHeader(http.StatusSeeOther)
		},
		"/file": func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Disposition", "attachment; filename*=UTF-8''"+strings.ReplaceAll(url.QueryEscape(r.FormValue("key")), "+", "%20")+".txt")
			fmt.Fprint(w, "a receipt")
		},
	}
	for _, key := range keys {
		inJSON := strings.ReplaceAll(string(Must(json.Marshal(key))), "/", `\/`)
		echoes := html.EscapeString(strings.Join([]string{
			inJSON, url.QueryEscape(url.QueryEscape(key)), html.EscapeString(key), "Basic " + base64.StdEncoding.EncodeToString([]byte("desk:"+key)),
		}, " and "))
		file := "/file?key=" + url.QueryEscape(key)
		if len(key) > 100 {
			file = "/file?key=receipt"
		}
		pages["/keys/"+key] = HTML(`<p role=status>Saved ` + echoes + `</p><p>Echo: <b id=echo>` + echoes + `</b><p><a id=file href="` + file + `">Receipt</a>
			<button id=use onclick="use()">Use</button><p id=used></p><script>
			const key = ` + inJSON + `;
			const use = () => fetch('/use/' + key, {method: 'POST', body: 'key=' + key, headers: {'Content-Type': 'application/x-www-form-urlencoded'}})
				.then(() => used.textContent = 'Used ' + encodeURI(key))</script>`)
	}
	return NewSite(t, pages)
}

func TestAnEchoedSecretLeavesNoPieceBehind(t *testing.T) {
	t.Parallel()
	rote := Start(t)
	for name, key := range map[string]string{
		"slashes": "zqash/zqbirch+zqcedar/zqelm==",
		"query":   `zqash?zqbirch&zqcedar=zqelm "zqfir"`,
		"hash":    "zqashé#zqbirch;zqcedar'ü<zqelm",
		"long":    strings.Repeat("zqash/zqbirch+zqcedar", 40),
	} {
		t.Run(name, func(t *testing.T) {
			const changed = "zqoak-zqyew"
			site := echoingSite(t, key, changed)
			request := run.Request{Task: "Save the key", URL: site.URL,
				Steps: Steps(Fill("#key", "{{secret:key}}"), Click("button"), Read("#echo", "echo"), Click("#file"), Click("#use"))}
			setSecret(t, rote, site.Host, "key", key)
			runs := []run.Run{rote.Succeed(t, request)}
			request.Steps = nil
			runs = append(runs, rote.Succeed(t, request))
			if name != "long" { // its texts were cut short, so they are other texts
				setSecret(t, rote, site.Host, "key", changed)
				runs = append(runs, rote.Succeed(t, request))
			}
			// The replies have what is sealed in the database.
			stored := dump(t, rote.Config.DatabaseURL) + rote.Log.String()
			for _, r := range runs {
				for _, path := range []string{"/runs/" + r.ID, "/runs/" + r.ID + "/events", "/skills/export?host=" + site.Host} {
					_, body := rote.Do(t, http.MethodGet, path, nil)
					stored += string(body)
				}
			}
			if found := telling.FindAllString(stored, 8); found != nil {
				t.Errorf("pieces are stored:\n%s", strings.Join(found, "\n"))
			}
			if encoded := base64.StdEncoding.EncodeToString([]byte("desk:" + key)); strings.Contains(stored, encoded[8:20]) {
				t.Error("the header is stored")
			}
		})
	}
}

func TestNoSkillIsMadeOfATargetThatSpellsASecretOut(t *testing.T) {
	t.Parallel()
	rote, site := Start(t), NewSite(t, page(form(`<button>Revoke zqash%2Fzqbirch</button>`)))
	taught := rote.Succeed(t, run.Request{Task: "Revoke", URL: site.URL, Steps: Steps(Click("button")), Secrets: map[string]string{"key": "zqash/zqbirch"}})
	wantText(t, taught.Note, "No skill was made", "secret")
	if found := telling.FindString(dump(t, rote.Config.DatabaseURL) + rote.Story(t, taught)); found != "" {
		t.Errorf("a piece is stored: %s", found)
	}
}
