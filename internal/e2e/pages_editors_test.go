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
