//go:build real

// Package recorder holds the import of Chrome's recordings to @puppeteer/replay: its schema, and what a replay does to a site.
package recorder

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"rote/internal/automate/library"
	. "rote/internal/e2e/rig"
	"rote/internal/engine/browser"
	"rote/internal/format/skillfile"
	"rote/internal/model/run"
	"rote/internal/model/skill"
	"rote/internal/platform/localpg/pgtest"
)

func TestMain(m *testing.M) { os.Exit(pgtest.Main(m)) }

func peer(t *testing.T, input []byte, args ...string) []byte {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "node", append([]string{"peer.js"}, args...)...)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(input), os.Stderr
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("@puppeteer/replay: %v", err)
	}
	return output
}

// step is a recorded step. The helpers give it selectors in the Recorder's order: name, CSS, XPath, pierce.
type step map[string]any

func on(name, id string) [][]string {
	selectors := [][]string{{"#" + id}, {`xpath///*[@id="` + id + `"]`}, {"pierce/#" + id}}
	if name == "" {
		return selectors
	}
	return slices.Insert(selectors, 0, []string{"aria/" + name})
}

func click(selectors any) step {
	return step{"type": "click", "target": "main", "selectors": selectors, "offsetX": 6, "offsetY": 7}
}

func change(selectors any, value string) step {
	return step{"type": "change", "target": "main", "selectors": selectors, "value": value}
}

func key(way, name string) step { return step{"type": way, "target": "main", "key": name} }

func (s step) with(name string, value any) step {
	c := maps.Clone(s)
	c[name] = value
	return c
}

func (s step) navigates() step { return s.with("assertedEvents", []step{{"type": "navigation"}}) }

func recording(title, address string, steps ...step) json.RawMessage {
	return Must(json.Marshal(step{"title": title, "steps": append([]step{
		{"type": "setViewport", "width": 1280, "height": 720, "deviceScaleFactor": 1, "isMobile": false, "hasTouch": false, "isLandscape": false},
		step{"type": "navigate", "url": address}.navigates(),
	}, steps...)}))
}

const sender = `<p role=status id=said></p><script>
	const send = (path, body) => fetch(path, {method: 'POST', body}).then(() => said.textContent = 'It was saved.')</script>`

var flows = map[string]struct {
	pages Pages
	steps []step
}{
	"a form": {Pages{"/": HTML(`<form method=post action=/order><label>Part <input id=part name=part value=old></label>
		<label for=size>Size</label><select id=size name=size><option value=s>Small<option value=l>Large</select>
		<label><input type=checkbox id=rush name=rush> Rush</label><label><input type=radio id=sea name=by value=sea> By sea</label>
		<input type=date id=due name=due><textarea id=note name=note></textarea><button id=go>Order</button></form>`)}, []step{
		click(on("Part", "part")), change(on("Part", "part"), "Türgriff & co"), key("keyDown", "Tab"), key("keyUp", "Tab"),
		click(on("Size", "size")), change(on("Size", "size"), "l"), click(on("Rush", "rush")), click(on("By sea", "sea")),
		change(on("", "due"), "2027-03-04"), change(on("", "note"), "two\nlines"), click(on(`Order[role="button"]`, "go")).navigates(),
		{"type": "waitForElement", "selectors": []string{"text/The record was saved."}},
	}},
	"keys over two pages": {Pages{
		"/": HTML(`<form action=/part><input id=q name=q aria-label=Search></form>`),
		"/part": Render(func(r *http.Request) string {
			return sender + `<input id=count aria-label=Count onkeydown="event.ctrlKey && event.key == 'Enter' && send('/count', '` + r.FormValue("q") + ` ' + value)">`
		}),
	}, []step{
		change(on("Search", "q"), "hinge"), key("keyDown", "Enter").navigates(), key("keyUp", "Enter"), change(on("Count", "count"), "12"),
		key("keyDown", "Control"), key("keyDown", "Enter"), key("keyUp", "Enter"), key("keyUp", "Control"),
	}},
	"a menu, a shadow root and a frame": {Pages{
		"/": HTML(sender + `<style>#menu button {display: none} #menu:hover button {display: inline}</style>
			<div id=menu>More <button id=pin onclick="send('/pin', 'pinned')">Pin</button></div>
			<div id=card><template shadowrootmode=open><button id=star onclick="send('/star', 'starred')">Star</button></template></div>
			<iframe src=/done></iframe><iframe src=/inner></iframe>`),
		"/inner": HTML(sender + `<button id=like onclick="send('/like', 'liked')">Like</button>`),
	}, []step{
		{"type": "hover", "selectors": on("", "menu")}, click(on("Pin", "pin")), click([][]string{{"#card", "#star"}}), click(on("Like", "like")).with("frame", []int{1}),
	}},
	"a scroll, a row and a canvas": {Pages{"/": HTML(sender + `<div style="height: 2000px"></div>
		<table id=users><tr><td>Ann<td><button onclick="send('/lock', 'ann')">Lock</button><tr><td>Bob<td><button onclick="send('/lock', 'bob')">Lock</button></table>
		<canvas width=300 height=100 onclick="send('/seat', Math.floor(event.offsetX / 30))"></canvas>`)}, []step{
		{"type": "scroll", "x": 0, "y": 1200}, click([]string{`xpath///*[@id="users"]/tbody/tr[2]/td[2]/button`}), click([]string{"canvas"}).with("offsetX", 255),
	}},
}

func TestARecordingHasTheSameEffectsInBoth(t *testing.T) {
	rote := Start(t)
	for name, flow := range flows {
		t.Run(name, func(t *testing.T) {
			site := NewSite(t, flow.pages)
			file := recording("Do "+name, site.URL+"/", flow.steps...)
			peer(t, file, Must(browser.Executable(os.Getenv("ROTE_CHROMIUM"))))
			want := site.Writes()
			if len(want) == 0 {
				t.Fatal("the recording wrote nothing")
			}
			Call[library.Imported](t, rote.Client, http.MethodPost, "/skills/import", file)
			for _, round := range []string{"learning its effects", "checking them"} {
				site.Change(nil)
				ended := rote.Succeed(t, run.Request{Task: "Do " + name})
				if !slices.Equal(site.Writes(), want) || *ended.Skill != (run.SkillRef{ID: ended.Skill.ID, Rev: 1, State: skill.Trusted}) {
					t.Errorf("%s, Rote sent %q and left %+v; @puppeteer/replay sent %q", round, site.Writes(), ended.Skill, want)
				}
			}
		})
	}
}

// TestWhatTheSchemaRefusesIsRefused takes each field of each type of step away, or gives it a value of another type.
func TestWhatTheSchemaRefusesIsRefused(t *testing.T) {
	var files []json.RawMessage
	var changes []string
	for _, s := range []step{
		click(on("Go", "go")).navigates().with("button", "primary").with("deviceType", "mouse").with("duration", 50).with("frame", []int{0}).with("timeout", 900),
		change(on("", "a"), "x"), key("keyDown", "Tab"), key("keyUp", "Tab"), {"type": "hover", "selectors": []string{"#a"}},
		{"type": "navigate", "url": "http://shop.test/"}, {"type": "scroll", "x": 1, "y": 2, "selectors": []string{"#a"}},
		{"type": "emulateNetworkConditions", "download": 1, "upload": 1, "latency": 1},
		{"type": "setViewport", "width": 1, "height": 1, "deviceScaleFactor": 1, "isMobile": false, "hasTouch": false, "isLandscape": false},
		{"type": "waitForElement", "selectors": []string{"#a"}, "operator": ">=", "count": 1, "visible": true, "attributes": step{}, "properties": step{}},
	} {
		add := func(change string, s step) {
			files, changes = append(files, recording("Do it", "http://shop.test/", s, click(on("", "last")))), append(changes, change)
		}
		add(fmt.Sprint(s["type"], " as it is"), s)
		for field := range s {
			without := maps.Clone(s)
			delete(without, field)
			add(fmt.Sprint(s["type"], " without ", field), without)
			for _, value := range []any{"odd", 40_000, []any{}, []any{true}} {
				add(fmt.Sprint(s["type"], " with ", field, " = ", value), s.with(field, value))
			}
		}
	}
	var refusals []string
	Must(0, json.Unmarshal(peer(t, Must(json.Marshal(files))), &refusals))
	refused := 0
	for i, file := range files {
		_, err := skillfile.Read(file)
		switch {
		case refusals[i] != "" && err == nil:
			t.Errorf("%s is read, and the schema says: %s", changes[i], refusals[i])
		case refusals[i] != "":
			refused++
		case err != nil && !strings.Contains(changes[i], " = "): // Rote may refuse an odd value that the schema passes over
			t.Errorf("%s fits the schema, and is refused: %v", changes[i], err)
		}
	}
	t.Logf("both refuse %d of %d recordings", refused, len(files))
}
