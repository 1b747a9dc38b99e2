package e2e

import (
	"testing"

	. "rote/internal/e2e/rig"
	"rote/internal/model/run"
)

const sendsPart = `save.onclick = async () => { await post('/save', part.value); say('Gespeichert') };`

func TestAFieldThatALateScriptEmpties(t *testing.T) {
	t.Parallel()
	late := func(name, script string) pageCase {
		return addPart(name, partField+saveButton+js(sendsPart)).becomes(partField + saveButton + js(script))
	}
	runCases(t, []pageCase{
		late("before the button is enabled", sendsPart+`save.disabled = true;
			part.addEventListener('input', () => setTimeout(() => { part.value = ''; save.disabled = false }, 500), {once: true})`).sends(`/save "Washer"`),
		late("or gives its first text back", sendsPart+`save.disabled = true;
			part.addEventListener('input', () => setTimeout(() => { part.value = 'Rivet'; save.disabled = false }, 500), {once: true})`).sends(`/save "Washer"`),
		late("but not after a press that the page has answered", `save.onclick = () => { part.value = ''; say('Vorgemerkt');`+sendsPart+`}`).stopsAs(run.WriteNotSent),
		late("and not after a press that tried to write", `save.onclick = () => { post('/other', part.value); part.value = '';`+sendsPart+`}`).stopsAs(run.WriteHeld),
	})
}

func TestAPressThatDidNothingIsMadeAgainOnceTheFieldIsFilled(t *testing.T) {
	t.Parallel()
	rote, site := Start(t), NewSite(t, page(partField+saveButton+js(sendsPart)))
	rote.Succeed(t, run.Request{Task: `Add part "Bolt"`, URL: site.URL + "/", Steps: Steps(Fill("#part", "Bolt"), Click("#save"))})
	site.Change(page(partField + saveButton + js(`save.onclick = () => setTimeout(() => { part.value = '';`+sendsPart+`}, 50)`)))
	rote.Succeed(t, run.Request{Task: `Add part "Washer"`, Host: site.Host, StepTimeoutMS: caseTimeoutMS})
	wantWrites(t, site, `/save "Washer"`)
}

// drawnEditor keeps its text in a script, and draws it. A box that nobody sees brings it the keys, and is left with the last line.
func drawnEditor(inputStyle string) string {
	return `<div style="position: relative; width: 400px; border: 1px solid"><div style="` + inputStyle + `">
		<textarea id=keys aria-label=Vorlage style="position: absolute; width: inherit; min-width: inherit; height: 1em"></textarea></div>
		<div><div id=sheet><pre id=line>Alter Text</pre></div></div></div>` + saveButton + js(`var text = line.textContent, selected = false;
		keys.onkeydown = e => { selected ||= e.ctrlKey && e.key == 'a' };
		var taking, lag = 0; keys.oninput = () => { clearTimeout(taking); save.disabled = lag > 0; taking = setTimeout(() => {
			save.disabled = false; line.textContent = text = keys.value + (selected ? '' : text); selected = false; keys.value = keys.value.split('\n').pop() }, lag) };
		save.onclick = async () => { await post('/save', text); say('Gespeichert') }`)
}

func TestEditorsThatDrawTheirOwnText(t *testing.T) {
	t.Parallel()
	const tiny, clipped = "width: 2px", "position: relative; overflow: hidden; width: 3px; height: 0"
	writing := func(name, body, target string) pageCase {
		return lesson(name, `Write "Guten Tag"`, body, Fill(target, "Guten Tag"), Click("#save")).asked(`Write "Bis bald"`).sends(`/save "Bis bald"`)
	}
	wide := "<style>#keys { min-width: 900px !important }</style>"
	runCases(t, []pageCase{
		writing("a wide input that is clipped", wide+drawnEditor(clipped), "#keys"),
		writing("several lines", drawnEditor(tiny), "#keys").asked("Write \"Bis bald\nIda\"").sends(`/save "Bis bald\nIda"`),
		writing("several lines that it takes in late", drawnEditor(tiny), "#keys").becomes(drawnEditor(tiny) + "<script>lag = 400</script>").
			asked("Write \"Bis bald\nIda\"").sends(`/save "Bis bald\nIda"`),
		writing("pointed at by its text", drawnEditor(tiny), "#line"),
	})
}
