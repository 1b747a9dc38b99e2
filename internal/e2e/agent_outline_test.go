package e2e

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	. "rote/internal/e2e/rig"
	"rote/internal/engine/agent"
	"rote/internal/model/run"
)

// tagPicker is a list that the page draws from links, and that saves when it is closed.
const tagPicker = `<div role=combobox id=picker aria-expanded=false><span style=cursor:pointer>Tags</span>
<div id=menu hidden style=position:absolute><a href=#1>red</a> <a href=#2>red wine</a> <a href=#3>blue</a></div></div>
<form id=tags method=post action=/save><input type=hidden name=tag></form>
<script>picker.onclick = e => {
  e.preventDefault();
  if (e.target.matches('a')) { e.target.className = 'checked'; tags.tag.value = e.target.textContent; return; }
  picker.ariaExpanded = !(menu.hidden = !menu.hidden);
  if (menu.hidden && tags.tag.value) tags.submit();
}</script>`

func TestAgentOutline(t *testing.T) {
	t.Parallel()
	rote, model := startWithModel(t)
	refs := regexp.MustCompile(`\[e\d+\] `)
	// shown returns the last page that the model saw after its moves, without refs.
	shown := func(t *testing.T, body string, moves ...move) string {
		model.plays(moves...)
		rote.Fail(t, byAgent(NewSite(t, page(body)), "Look around"), run.AgentGaveUp)
		last := model.asked()[len(moves)].Last().Content
		if len(last) > agent.MaxOutline {
			t.Errorf("the outline has %d bytes", len(last))
		}
		return refs.ReplaceAllString(last, "")
	}

	for _, c := range []struct{ name, body, want string }{
		{"a sentence keeps its links' words", `<p>Ann added the <a href=/t>bug</a> label</p>`, "text \"Ann added the bug label\"\nlink \"bug\""},
		{"words are in reading order", `<p><a href=/t>Pay</a> and go</p><p>Count <input aria-label=Count></p>`, "href=/t\ntext \"and go\"\ntext \"Count\"\ntextbox"},
		{"an icon with a hidden menu is there", `<div tabindex=0 aria-label=Create><svg width=9 height=9></svg><p hidden><a href=/n>New</a></div>`, `clickable "Create"`},
		{
			"states are said",
			`<div role=tablist><button role=tab aria-selected=true>Open</button><button role=tab aria-selected=false>Closed</button></div>
<a href=/p aria-current=page>Parts</a><button aria-pressed=true>Bold</button><button disabled>Undo</button><input aria-label=Code value=7 readonly>
<details><summary>More</summary>Hidden</details><span class="chip active" style=cursor:pointer>Red</span>`,
			"tab \"Open\" selected\ntab \"Closed\"\nlink \"Parts\" current href=/p\nbutton \"Bold\" pressed\nbutton \"Undo\" disabled\n" +
				"textbox \"Code\" value=\"7\" read-only\nbutton \"More\" collapsed\nclickable \"Red\" selected\n",
		},
		{
			"a card holds its button, and a form's line is no card",
			strings.Repeat(`<div class=offer><div><h3>Lamp</h3><p>9 €</p></div><button>Buy</button></div>`, 2) + strings.Repeat(`<div class=line><label>Note <input></label></div>`, 2),
			"item\n heading \"Lamp\"\n text \"9 €\"\n button \"Buy\"\ntextbox \"Note\"\ntextbox",
		},
		{"a value in a sentence can be read by itself", `<p>Your code is <b>X-7</b> today, <i>really</i></p>`, "really\"\n text \"X-7\"\n</page>"},
		{
			"a page that listens for everything is not all clickable",
			`<div id=app><h1>Parts</h1><p>None yet</p></div><script>app.addEventListener('click', () => {})</script>`, "heading \"Parts\"\ntext \"None yet\"\n",
		},
		{
			"a large hover menu is one line", `<style>li ul{display:none} li:hover ul{display:block}</style><ul><li>Shop<ul>` + strings.Repeat(`<li><a href=/a>Aisle</a>`, 30) + `</ul></ul>`,
			"menu 30 items on-hover\n</page>",
		},
		{"a drawn list is one line", tagPicker, "value=\"Tags\" collapsed\n</page>"},
	} {
		t.Run(c.name, func(t *testing.T) { wantText(t, shown(t, c.body), c.want) })
	}

	t.Run("a chosen option says so", func(t *testing.T) {
		wantText(t, shown(t, tagPicker, move{tool: "select", on: "combobox", args: args{"value": "red"}}), `value="Tags" expanded`, `link "red" selected`)
	})

	t.Run("a text that is found is shown in full", func(t *testing.T) {
		wantText(t, shown(t, "<p>Terms "+strings.Repeat("and so on ", 100)+"the end</p>", move{tool: "look", args: args{"find": "Terms"}}), "the end")
	})

	t.Run("wide characters keep to the bound", func(t *testing.T) {
		body := strings.Repeat("<p>"+strings.Repeat("語", 1500)+"</p>", 20)
		wantText(t, shown(t, body, move{tool: "look", args: args{"find": "語"}}), "more matches are not shown")
	})
}

func TestAgentRoutesReplay(t *testing.T) {
	t.Parallel()
	rote, model := startWithModel(t)
	choose := func(value string) move { return move{tool: "select", on: "combobox", args: args{"value": value}} }
	tagged, added := []string{"/save tag=red", "/save tag=blue"}, []string{"/save part=red", "/save part=blue"}
	addRed := []move{fill(`textbox "Part"`, "red"), click(`button "Add"`)}
	for _, c := range []struct {
		name, body string
		moves      []move
		writes     []string
	}{
		{"an option that is a link", tagPicker, []move{choose("red"), click("combobox")}, tagged},
		{"a list that a failed select opened", tagPicker, []move{choose("Red!"), click(`link "red"`), click("combobox")}, tagged},
		{
			"a link in a list in a card", `<div class=card><h2>To do</h2><ul><li><a href=/new>New part</a>, if needed<li>Rest</ul></div>`,
			append([]move{click(`link "New part"`)}, addRed...), added,
		},
		{
			"a detour through one of two twins", `<button type=button>Tips</button><button type=button>Tips</button>` + addForm,
			append([]move{click(`button "Tips"`)}, addRed...), added,
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			site := NewSite(t, Pages{"/": HTML(c.body), "/new": HTML(addForm)})
			model.plays(slices.Concat(c.moves, []move{finish(saved)})...)
			stepsOf(t, rote, rote.Succeed(t, byAgent(site, `Add "red"`)))
			rote.Succeed(t, run.Request{Task: `Add "blue"`, Host: site.Host})
			wantWrites(t, site, c.writes...)
		})
	}
}
