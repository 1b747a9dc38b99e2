package e2e

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	. "rote/internal/e2e/rig"
	"rote/internal/model/run"
)

// forEach repeats some markup for three people, with each one's name in place of NAME.
func forEach(markup string) string {
	var all strings.Builder
	for i, name := range []string{"Ann", "Bob", "Cyd"} {
		all.WriteString(strings.NewReplacer("NAME", name, "TOPIC", []string{"Lunch", "Rent due", "Minutes"}[i]).Replace(markup))
	}
	return all.String()
}

const (
	iconStyle = `<style>.trash, .star, .reply, .more {display:inline-block; width:14px; height:14px; background:url(data:image/gif;base64,R0lGODlhAQABAAAAACw=)}</style>`
	// acts has act(element) send what the element does, and to whose record.
	acts = `const act = el => post('/do', (el.dataset.action || el.className || el.textContent) + ' ' + el.closest('[data-of]').dataset.of).then(() => say('It is done.'));
const each = (selector, listen) => document.querySelectorAll(selector).forEach(listen);`
	mails = `<div class=mail data-of=NAME><div class=from>NAME</div><div class=topic>TOPIC</div><div class=tools><span class=trash></span><span class=star></span></div></div>`
)

func TestAgentClicksWhatIsNoControl(t *testing.T) {
	t.Parallel()
	rote, model := startWithModel(t)
	refs := regexp.MustCompile(`\[e\d+\] `)
	for _, c := range []struct{ name, body, script, shows, on, does string }{
		{
			name:   "a span in a sentence, by its cursor",
			body:   `<style>.who{cursor:pointer}</style><p>We met ` + forEach(`<span class=who data-of=NAME>NAME</span> and then `) + ` <b>Cyd</b> again.</p>`,
			script: `each('.who', el => el.onclick = () => act(el))`,
			shows:  "again.\"\nclickable \"Ann\"\nclickable \"Bob\"", on: `clickable "Bob"`, does: "who",
		},
		{
			name:   "a span in an item, by its listener",
			body:   `<ul>` + forEach(`<li data-of=NAME><div>NAME</div><div>Owes money, so <span>remind</span> or <span>forgive</span> them</div>`) + `</ul>`,
			script: `each('span', el => el.addEventListener('click', () => act(el)))`,
			shows:  " item\n  text \"Bob\"\n  text \"Owes money, so remind or forgive them\"\n  clickable \"remind\"", on: `clickable "forgive"`, does: "forgive",
		},
		{
			name:   "an icon in a row that can be clicked too",
			body:   `<style>.mail{cursor:pointer}</style>` + forEach(mails),
			script: `each('.mail, .tools span', el => el.addEventListener('click', e => { e.stopPropagation(); act(el) }))`,
			shows:  "item\n clickable \"Bob\"\n clickable \"Rent due\"\n clickable class=\"trash\"\n clickable class=\"star\"", on: `clickable class="star"`, does: "star",
		},
		{
			name: "an icon whose list listens for it", body: `<div id=inbox>` + forEach(mails) + `</div>`,
			script: `document.addEventListener('click', e => act(e.target))`,
			shows:  "item\n text \"Bob\"\n text \"Rent due\"\n icon class=\"trash\"", on: `icon class="star"`, does: "star",
		},
		{
			name:   "an icon that names its action",
			body:   `<table><tr><th>Name<th>Tools` + forEach(`<tr data-of=NAME><td>NAME<td><i class=more data-action=lock></i><i class=more data-action=drop></i>`) + `</table>`,
			script: `document.body.addEventListener('click', e => act(e.target))`,
			shows:  `clickable action="lock"`, on: `clickable action="drop"`, does: "drop",
		},
		{
			name: "an icon that a style shows on hover", body: `<style>.tools{visibility:hidden} .mail:hover .tools{visibility:visible}</style>` + forEach(mails),
			script: `each('.tools span', el => el.onclick = () => act(el))`,
			shows:  " clickable class=\"trash\" on-hover\n clickable class=\"star\" on-hover", on: `clickable class="star"`, does: "star",
		},
		{
			name: "an item of a post's hover menu",
			body: `<style>.menu{display:inline-block} .menu ul{display:none; margin:0} .menu{&:hover ul{display:block}}</style>` +
				forEach(`<article data-of=NAME><h3>NAME</h3><p>TOPIC</p><div class=menu><span class=more></span><ul><li><button>Mute</button><li><button>Block</button></ul></div></article>`),
			script: `each('button', el => el.onclick = () => act(el))`,
			shows:  "item\n heading \"Bob\"\n text \"Rent due\"\n button \"Mute\" on-hover", on: `button "Block"`, does: "Block",
		},
		{
			name:   "a button that a script shows on hover",
			body:   forEach(`<div class=line data-of=NAME><span>NAME</span> <span>TOPIC</span> <button hidden>Pin</button></div>`),
			script: `each('.line', el => { const b = el.lastChild; el.onmouseenter = () => b.hidden = false; el.onmouseleave = () => b.hidden = true; b.onclick = () => act(b) })`,
			shows:  `button "Pin" on-hover`, on: `button "Pin"`, does: "Pin",
		},
		{
			name: "a link that waits outside the window",
			body: `<style>.tools{position:relative; left:-9999em} tr:hover .tools{position:static}</style><table><tr><th>Name<th>Topic` +
				forEach(`<tr data-of=NAME><td><a href=/NAME>NAME</a><div class=tools><button>Bin</button></div><td>TOPIC`) + `</table>`,
			script: `each('button', el => el.onclick = () => act(el))`,
			shows:  `button "Bin"`, on: `button "Bin"`, does: "Bin",
		},
		{
			name: "a shape with a title",
			body: `<svg width=300 height=90><g data-of=Ann><circle data-action=seat cx=40 cy=40 r=30><title>Ann</title></circle></g><g data-of=Bob><circle data-action=seat cx=120 cy=40 r=30><title>Bob</title></circle></g>` +
				`<g data-of=Cyd><circle data-action=seat cx=200 cy=40 r=30><title>Cyd</title></circle></g></svg>`,
			script: `each('circle', el => el.onclick = () => act(el))`,
			shows:  "clickable \"Ann\"\nclickable \"Bob\"", on: `clickable "Bob"`, does: "seat",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			site := NewSite(t, Pages{"/": HTML(iconStyle + c.body + js(acts+c.script)), "POST /do": HTML("")})
			below := `"Bob"`
			if strings.Contains(c.on, below) {
				below = ""
			}
			model.plays(move{tool: "click", below: below, on: c.on}, finish("It is done."))
			stepsOf(t, rote, rote.Succeed(t, byAgent(site, `Deal with "Bob"`)))
			wantText(t, refs.ReplaceAllString(model.asked()[0].Last().Content, ""), c.shows)
			if replayed := rote.Succeed(t, run.Request{Task: `Deal with "Cyd"`, Host: site.Host}); len(replayed.Heals) > 0 {
				t.Errorf("the replay needed heals: %v", replayed.Heals)
			}
			wantWrites(t, site, fmt.Sprintf(`/do "%s Bob"`, c.does), fmt.Sprintf(`/do "%s Cyd"`, c.does))
		})
	}

	t.Run("a row's hover is learned for a value that is named only at the end", func(t *testing.T) {
		rows := `<style>td button{display:none} tr:hover button{display:inline}</style><table><tr><th>Name<th>Topic` +
			forEach(`<tr data-of=NAME><td><a href=/NAME>NAME</a><td>TOPIC <button>Bin</button>`) + `</table>`
		site := NewSite(t, Pages{"/": HTML(rows + js(acts+`each('button', el => el.onclick = () => act(el))`)), "POST /do": HTML("")})
		done := finish("It is done.")
		done.args["inputs"] = args{"sender": "Bob"}
		model.plays(move{tool: "click", below: `"Bob"`, on: `button "Bin"`}, done)
		stepsOf(t, rote, rote.Succeed(t, byAgent(site, `Throw away what Bob sent`)))
		rote.Succeed(t, run.Request{Task: `Throw away what "Cyd" sent`, Host: site.Host, Fallback: run.FallbackNone})
		wantWrites(t, site, `/do "Bin Bob"`, `/do "Bin Cyd"`)
	})

	shapes := `<svg width=300 height=90><circle cx=40 cy=40 r=30 fill=red /><circle cx=120 cy=40 r=30 fill=blue /><rect x=170 width=50 height=50 fill=blue />` +
		`<rect x=230 width=50 height=50 fill=blue /></svg>` + js(`document.querySelector('svg').onclick = e => post('/do', e.target.getAttribute('fill')).then(() => say('It is done.'))`)
	t.Run("a shape is known by its colour", func(t *testing.T) {
		site := NewSite(t, Pages{"/": HTML(shapes), "POST /do": HTML("")})
		model.plays(click(`icon shape="red circle"`), finish("It is done."))
		rote.Succeed(t, byAgent(site, `Press the "red" circle`))
		rote.Succeed(t, run.Request{Task: `Press the "blue" circle`, Host: site.Host})
		wantWrites(t, site, `/do "red"`, `/do "blue"`)
	})

	t.Run("one of two like shapes makes no skill", func(t *testing.T) {
		model.plays(click(`icon shape="blue rect"`), finish("It is done."))
		if r := rote.Succeed(t, byAgent(NewSite(t, Pages{"/": HTML(shapes), "POST /do": HTML("")}), `Press the left square`)); r.Skill != nil {
			t.Errorf("it made a skill\n%s", rote.Story(t, r))
		}
	})
}
