package e2e

import (
	"net/http"
	"strings"
	"testing"

	. "rote/internal/e2e/rig"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

func TestPagesWithHardTargets(t *testing.T) {
	icon := `<button name=do value=@><svg width=16 height=16><use href="#icon-@"/></svg></button>`
	pin := func(name string) pageCase {
		return lesson(name, "Pin the note", form(repeated(icon, "pin", "trash")), Click("[value=pin]"))
	}
	bare := func(labels ...string) string {
		return form(repeated("<div><span>@</span><input name=@></div>", labels...) + saveButton)
	}
	frame := func(src string) string { return "<iframe title=Parts height=300 width=600 src=" + src + "></iframe>" }
	slotted := partField + `<x-button id=save>Save</x-button>` + js(`
		save.attachShadow({mode: 'open'}).innerHTML = '<button><slot></slot></button>';
		save.onclick = () => post('/parts', part.value).then(() => say('Saved'))`)
	shadowRows := repeated("<x-item id=@><span slot=name>@</span></x-item>", "Mug", "Kettle", "Lamp") + js(`
		for (const item of document.querySelectorAll('x-item')) {
			item.attachShadow({mode: 'open'}).innerHTML = '<div><slot name=name></slot> <button>Order</button></div>';
			item.shadowRoot.querySelector('button').onclick = () => post('/orders', item.id).then(() => say('Ordered'));
		}`)
	asking := func(code string) string {
		return `<button id=go>Empty the bin</button>` + js(`go.onclick = () => { `+code+` }`)
	}
	const empty = `post('/empty', 1).then(() => say('Emptied'))`
	modal := func(question string) string {
		return `<button id=go onclick=ask.showModal()>Close the till</button><dialog id=ask><p>` + question + `</p>` + postButton("Yes", "till", "closed") + `</dialog>`
	}
	closeTill := func(name string) pageCase {
		return lesson(name, "Close the till", modal("Close till 4 for today?"), Click("#go"), Click("[name=till]"))
	}
	suggesting := func(towns string) string {
		return form(field("Town", "town")+"<input type=hidden name=chosen id=chosen><ul id=hints></ul>"+saveButton) + js(`let timer;
			town.oninput = () => { clearTimeout(timer); timer = setTimeout(() => hints.replaceChildren(...[`+towns+`].filter(t => t.startsWith(town.value)).map(t =>
				Object.assign(document.createElement('li'), {textContent: t, onclick() { chosen.value = t; hints.replaceChildren() }}))), 200) }`)
	}
	deliver := func(name string) pageCase {
		return lesson(name, `Deliver to "Bath"`, suggesting(`'Bath', 'Bathgate', 'Yorkley', 'York'`), Fill("#town", "Bath"), Click("#hints li:first-child"), Click("#save")).
			asked(`Deliver to "York"`)
	}
	listbox := func(takes string) string {
		return form(`<input type=hidden name=size id=size value=Small><button type=button id=opener1 role=combobox aria-label=Size onclick="sizes.hidden = false">Small</button>`+saveButton) +
			`<div id=sizes role=listbox hidden>` + repeated("<div role=option>@</div>", "Small", "Medium", "Extra Large", "Large") + "</div>" +
			js(`sizes.onclick = e => { sizes.hidden = true; if (`+takes+`) size.value = opener1.textContent = e.target.textContent }`)
	}
	size := func(name string) pageCase {
		return lesson(name, `Order size "Medium"`, listbox("true"), Select("#opener1", "Medium"), Click("#save")).asked(`Order size "Large"`)
	}
	hover := func(selector string) skill.Step { return skill.Step{Action: skill.Hover, Target: CSS(selector)} }
	upload := func(name, inner, selector string) pageCase {
		c := lesson(name, "Send the price list", "<form method=post action=/save enctype=multipart/form-data>"+inner+saveButton+"</form>",
			skill.Step{Action: skill.Upload, Target: CSS(selector), File: "prices.csv"}, Click("#save"))
		c.files = map[string][]byte{"prices.csv": []byte("bolt,3")}
		return c.sends("/save list=prices.csv:bolt,3")
	}
	prompted := accepting(Click("#go"))
	prompted.Value = "Autumn"

	runCases(t, []pageCase{
		pin("icons swapped").becomes(form(repeated(icon, "trash", "pin"))).sends("/save do=pin"),
		pin("icon gone").becomes(form(repeated(icon, "trash"))).stopsAs(run.TargetNotFound),
		lesson("div as a button", "Restock", `<div id=go style=cursor:pointer><span>Restock</span></div>`+js(`go.onclick = () => post('/restock', 1).then(() => say('Done'))`),
			Click("#go")).sends("/restock 1"),
		lesson("fields without labels", `Set the width to "40"`, bare("Height", "Width"), Fill("[name=Width]", "40"), Click("#save")).
			becomes(bare("Width", "Depth", "Height")).sends("/save Depth=&Height=&Width=40"),
		lesson("radio behind a styled label", `Pay by "Card"`, form(repeated("<label><input type=radio name=pay value=@ hidden><span>@</span></label>", "Cash", "Card", "Invoice")+saveButton),
			Click("label:nth-child(2) span"), Click("#save")).asked(`Pay by "Invoice"`).sends("/save pay=Invoice"),
		addPart("frame in a cross-origin frame", frame("@OTHER@/outer"), "iframe", "iframe").
			serving("/outer", HTML(frame("@OTHER@/inner"))).serving("/inner", HTML(partForm)).sends(partWrite),
		addPart("cross-origin frame below the fold", "<div style=height:2500px></div>"+frame("@OTHER@/inner"), "iframe").serving("/inner", HTML(partForm)).sends(partWrite),
		addPart("another frame comes first", frame("/inner"), "iframe").serving("/inner", HTML(partForm)).
			becomes("<iframe title=Offers src=/offers></iframe>"+frame("/inner")).changing("/offers", HTML(form("<input type=hidden name=offer>"+partField+saveButton))).sends(partWrite),
		addPart("refusal inside a frame", frame("@OTHER@/inner"), "iframe").serving("/inner", HTML(partForm)).
			changing("POST /save", HTML("<p>The catalogue is locked.</p>")).sends(partWrite).stopsAs(run.WriteRefused),
		addPart("button named through a slot", slotted).sends(`/parts "Washer"`),
		lesson("rows in shadow roots", `Order "Kettle"`, shadowRows, Click("#Kettle button")).asked(`Order "Lamp"`).sends(`/orders "Lamp"`),
		lesson("window that closes itself", "Approve the quote", `<button id=go onclick="open('/approve', 'w', 'width=400,height=300')">Review</button>`+partForm,
			Click("#go"), Click("#yes"), Click("#save")).
			serving("/approve", HTML(`<button id=yes>Approve</button>`+js(`yes.onclick = () => post('/approved', 1).then(() => close())`))).sends("/approved 1", "/save part="),
		addPart("frame written by a script", `<iframe title=Parts id=pane></iframe>`+js(`pane.contentDocument.write('`+partField+saveButton+`'); pane.contentDocument.close();
			const inside = id => pane.contentDocument.getElementById(id);
			inside('save').onclick = () => post('/parts', inside('part').value).then(() => say('Saved'))`), "iframe").sends(`/parts "Washer"`),
		lesson("frames told apart by the value", `Stop pump "East"`, repeated("<iframe title=@ src=/pump?@></iframe>", "East", "West"), Click("button", "[title=East]")).
			serving("/pump", Render(func(r *http.Request) string { return postButton("Stop", "pump", r.URL.RawQuery) })).asked(`Stop pump "West"`).sends("/save pump=West"),
		closeTill("modal gains a question and a field").becomes(modal("Void open receipts too? <input aria-label=Reason>")).stopsAs(run.DialogChanged),
		closeTill("modal gains a long warning").becomes(modal(strings.Repeat("This voids the open receipts of every till. ", 8))).stopsAs(run.DialogChanged),
		lesson("link now opens a tab", `Add part "Bolt"`, "<a href=/new>New part</a>", Click("a"), Fill("#part", "Bolt"), Click("#save")).
			serving("/new", HTML(partForm)).becomes("<a href=/new target=_blank>New part</a>").sends("/save part=Bolt"),
		lesson("prompt takes the value", `Name the sale "Autumn"`, asking(`post('/name', prompt('Name of the sale?')).then(() => say('Named'))`), prompted).
			asked(`Name the sale "Spring"`).sends(`/name "Spring"`),
		lesson("confirm that is new", "Empty the bin", asking(empty), Click("#go")).becomes(asking(`if (confirm('Empty the shared bin too?')) ` + empty)).stopsAs(run.DialogChanged),
		lesson("alert turns into a refusal", "Empty the bin", asking(`post('/empty', 1).then(() => alert('Emptied'))`), Click("#go")).
			becomes(asking(`post('/empty', 1).then(() => alert('The bin could not be emptied'))`)).sends("/empty 1").stopsAs(run.DialogChanged),
		closeTill("modal with another number").becomes(modal("Close till 12 for today?")).stopsAs(run.DialogChanged),
		closeTill("modal with another question").becomes(modal("Close every till and void open receipts?")).stopsAs(run.DialogChanged),
		lesson("hover menu on two levels", "Export as CSV", `<style>li ul{display:none}li:hover>ul{display:block}</style><ul><li><span id=file>File</span><ul><li><span id=export>Export</span><ul><li>`+
			postButton("CSV", "as", "csv")+`</ul></ul></ul>`, hover("#file"), hover("#export"), Click("button")).sends("/save as=csv"),
		deliver("debounced suggestions").sends("/save chosen=York&town=York"),
		deliver("only a longer suggestion").becomes(suggesting(`'Yorkley', 'York Road'`)).stopsAs(run.ValueNotOnPage),
		size("listbox outside its form").sends("/save size=Large"),
		size("listbox ignores the choice").becomes(listbox("false")).stopsAs(run.ValueNotHeld),
		addPart("rich text", `<div id=part contenteditable aria-label=Part><p>Old <b>words</b></p></div>`+saveButton+
			js(`save.onclick = () => post('/parts', part.innerText.trim()).then(() => say('Saved'))`)).sends(`/parts "Washer"`),
		upload("plain upload", "<label>List <input type=file name=list></label>", "[name=list]"),
		upload("upload to a hidden input", "<label for=list>Choose a list</label><input type=file id=list name=list hidden>", "label"),
		upload("upload through a chooser", "<button type=button id=browse onclick=list.click()>Browse</button><input type=file id=list name=list hidden>", "#browse"),
		lesson("radios with bare words after them", `Choose "Kettle"`, form(repeated("<input type=radio name=item value=@> @<br>", "Mug", "Kettle", "Lamp")+saveButton),
			Click("[value=Kettle]"), Click("#save")).asked(`Choose "Lamp"`).sends("/save item=Lamp"),
		lesson("a folded part is open already", `Add part "Bolt"`, "<details><summary>More</summary>"+partForm+"</details>", Click("summary"), Fill("#part", "Bolt"), Click("#save")).
			becomes("<details open><summary>More</summary>" + partForm + "</details>").asked(`Add part "Washer"`).sends(partWrite),
	})
}
