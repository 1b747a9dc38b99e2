package skillfile

import (
	"strings"
	"testing"
)

// recorded wraps steps in a recording that opens a page first and clicks last. In them, @@ stands for a click's point.
func recorded(steps string) string {
	return strings.ReplaceAll(`{"title": "Do it", "steps": [{"type": "navigate", "url": "http://shop.test/"}, `+steps+
		`, {"type": "click", "selectors": ["#last"], @@}]}`, "@@", `"offsetX": 3, "offsetY": 4`)
}

func clickOn(selectors string) string {
	return `{"type": "click", "selectors": [` + selectors + `], @@}`
}

// recordedCases have the steps in words, and after them any note or sensitive literal; or else the refusal.
var recordedCases = []struct{ steps, want string }{
	{clickOn(`"tr:nth-of-type(2) a", "aria/Bob[role=\"link\"]"`), "Click the “Bob” link"},
	{clickOn(`["aria/Users", "aria/Delete"], "tr:nth-of-type(2) a", "#bob a"`), "Click the element #bob a"},
	{clickOn(`"aria/\uf1f8 Delete", ["my-list", "pierce/.bin"]`), "Click the element my-list .bin"},
	{clickOn(`"xpath///*[@id=\"users\"]/tr[2]//a"`), `Click the element *[id="users"] > tr:nth-of-type(2) a | Step 1 finds its element by position`},
	{clickOn(`"xpath///a[text()='Go']", "text/Go"`), "Click the “Go” element"},
	{clickOn(`"canvas"`), "Click the element canvas, 3 px right and 4 px down from its top left corner"},
	{`{"type": "keyDown", "key": "ControlLeft"}, {"type": "keyDown", "key": "KeyS"}, {"type": "keyUp", "key": "s"}, {"type": "keyUp", "key": "Control"}`, "Press Control+s"},
	{`{"type": "keyUp", "key": "a"}, {"type": "keyDown", "key": "CapsLock"}, {"type": "keyDown", "key": "+"}`, "Press +"},
	{`{"type": "scroll", "y": 900}, {"type": "scroll", "x": 10, "y": 300}`, "Scroll down; Scroll right; Scroll up"},
	{`{"type": "doubleClick", "selectors": ["#a"], @@}, {"type": "change", "selectors": ["#a"], "value": ""}`, "Click the element #a; Type “” into the element #a"},
	{`{"type": "waitForElement", "selectors": ["#a"], "timeout": 9000}, {"type": "hover", "selectors": ["#a"]}`, "Point at the element #a, waiting up to 4 s longer"},
	{`{"type": "waitForElement", "selectors": ["#a"]}`, "Read the element #a as “step 1” | Step 1 waits for its element by reading it"},
	{`{"type": "waitForElement", "selectors": ["#a"], "properties": {"innerText": "Saved"}}`, "Wait for the text “Saved”"},
	{`{"type": "change", "selectors": ["aria/Yours", "#password"], "value": "quince"}`, "Type “quince” into the element #password | Step 1 holds what was typed into a password"},

	{`{"type": "waitForExpression", "expression": "true"}`, "steps[1].type: waitForExpression, which is a script, is not a step that Rote can run"},
	{`{"type": "customStep", "name": "seed"}`, `steps[1].type: customStep "seed" is not`},
	{`{"type": "doubleClick", "selectors": ["#a"], @@}`, "Double-click the element #a"},
	{`{"type": "close"}`, "steps[1].type: close is not"},
	{`{"type": "drag"}`, `steps[1].type: "drag" is not a step of Chrome's Recorder`},
	{`{"type": "click", "button": "secondary", "selectors": ["#a"], @@}`, "Right-click the element #a"},
	{`{"type": "click", "button": "auxiliary", "selectors": ["#a"], @@}`, "steps[1].type: click with the auxiliary button is not"},
	{`{"type": "keyDown", "key": "Shift"}`, "steps[2].type: click with Shift held down is not"},
	{`{"type": "keyDown", "key": "Eject"}`, `steps[1].key: "Eject" is not a key`},
	{`{"type": "emulateNetworkConditions", "download": 0, "upload": 0, "latency": 0}`, "steps[1].type: emulateNetworkConditions with no network"},
	{`{"type": "waitForElement", "selectors": ["#a"], "visible": false}`, "steps[1].type: waitForElement for an element to go"},
	{`{"type": "waitForElement", "selectors": ["#a"], "count": 3}`, "steps[1].type: waitForElement with a count"},
	{`{"type": "waitForElement", "selectors": ["#a"], "properties": {"checked": true}}`, `steps[1].type: waitForElement with the property "checked"`},
	{`{"type": "hover", "selectors": ["#a"], "target": "http://shop.test/tab"}, {"type": "hover", "selectors": ["#a"], "target": "main"}`, "steps[2].target: goes back"},
	{`{"type": "navigate", "url": "file:///etc/hosts"}`, "steps[1].url: must begin with http"},
	{`{"type": "click", "selectors": ["#a"]}`, "steps[1].offsetX: is missing"},
	{`{"type": "hover", "selectors": ["#a"], "timeout": 30001}`, "steps[1].timeout: must be"},
	{clickOn(`"xpath///a[last()]", []`), "steps[1].selectors: has none that Rote can use"},
}

func TestRecordedStepsAreConvertedOrRefusedByName(t *testing.T) {
	for _, c := range recordedCases {
		var got string
		if entries, err := Read([]byte(recorded(c.steps))); err != nil {
			got = err.Error()
		} else {
			words := inWords(entries[0])
			got = strings.Join(words[3:len(words)-1], "; ")
			if remarks := strings.Join(entries[0].Notes, " ") + entries[0].Draft.Sensitive; remarks != "" {
				got += " | " + remarks
			}
		}
		if exact := !strings.ContainsAny(c.want, "|["); !strings.HasPrefix(got, c.want) || exact && got != c.want {
			t.Errorf("%s\n got %s\nwant %s", c.steps, got, c.want)
		}
	}
}
