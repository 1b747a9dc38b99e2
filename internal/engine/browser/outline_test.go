package browser

import (
	"fmt"
	"strings"
	"testing"
)

func TestOutlines(t *testing.T) {
	open := pageOpener(t)
	const dot = `width:12px; height:12px; display:inline-block`
	const picture = `url(data:image/gif;base64,R0lGODlhAQABAAAAACw=)`
	for _, c := range []struct{ name, markup, want string }{
		{
			"a post whose icons get a pointer on hover, and whose menu opens by a click",
			`<style>.controls span{` + dot + `; content:` + picture + `} .controls span:hover{cursor:pointer} .hide{display:none}</style>` + strings.Repeat(
				`<div class=media><div class=details><span class=name>Ann</span> <span class=user>@ann</span></div><div class=body>Hello</div>
<div class=controls><span class=reply></span><span class=like></span><ul class=hide><li>Copy</ul></div></div>`, 2),
			"item\n text Ann\n text @ann\n text Hello\n clickable class=\"reply\"\n clickable class=\"like\"\nitem",
		},
		{
			"a rule with escapes, in a layer",
			`<style>@layer u{.hidden{display:none} .group-hover\:block{&:is(:where(.group):hover *){@media (min-width:1px){display:block}}}}</style>
<div class=group>Ann <button class="hidden group-hover:block">Edit</button></div>`,
			"text Ann\nbutton Edit on-hover",
		},
		{
			"a menu that follows its trigger",
			`<style>.menu{display:none} .open:hover + .menu, .menu:hover{display:block}</style><span class=open>File</span><div class=menu><a href=/s>Save</a></div>`,
			"link Save href=/s on-hover",
		},
		{
			"what only hides on hover, and a tooltip, are not offered",
			`<style>.tip, .old{display:none} p:hover .tip{display:block} p:hover .old{display:none}</style><p>Ann<span class=tip>Since May</span><button class=old>Old</button></p>`,
			"text Ann\nend",
		},
		{
			"items that their list listens for",
			`<ul id=list><li>Red<li class=selected>Blue</ul><script>list.addEventListener('click', () => {})</script>`,
			"list\n clickable Red\n clickable Blue selected",
		},
		{
			"a tab's own cross",
			`<div role=tab>Notes <i class=close style="` + dot + `"></i></div><script>document.querySelector('i').addEventListener('click', () => {})</script>`,
			"tab Notes\n clickable class=\"close\"",
		},
		{
			"a listener in a shadow root",
			`<div id=host></div><script>host.attachShadow({mode: 'open'}).innerHTML = '<p>See <span>more</span> of it</p>';
host.shadowRoot.querySelector('span').addEventListener('click', () => {})</script>`,
			"text See more of it\nclickable more",
		},
		{
			"a strip of icons is no one icon, and an icon's strokes are not several",
			`<div style=cursor:pointer><svg class=pen width=9 height=9><path d="M0 0h9v9"/><path d="M0 9h9v-9"/></svg><img alt=Print src=/p.gif style="` + dot + `"></div>`,
			"icon class=\"pen\"\nicon Print\nend",
		},
		{
			"a bar that listens, and shows its buttons through a slot",
			`<div id=bar aria-label=Files><button aria-label="New folder" style="` + dot + `"></button></div>
<script>bar.attachShadow({mode: 'open'}).innerHTML = '<div><slot></slot></div>'; bar.addEventListener('click', () => {})</script>`,
			"button New folder",
		},
		{
			"numbers in a drawing",
			`<svg id=board width=200 height=90><text x=9 y=30>1</text><text x=50 y=30>2</text></svg>
<script>for (const text of board.children) text.addEventListener('click', () => {})</script>`,
			"clickable 1\nclickable 2",
		},
		{
			"empty boxes that listen",
			`<div id=swatches><span class=colour data-colour=red style="` + dot + `; background:red"></span><span class=colour data-colour=blue style="` + dot + `; background:blue"></span></div>
<script>for (const box of swatches.children) box.addEventListener('click', () => {})</script>`,
			"clickable class=\"colour\" shape=\"red box\"\nclickable class=\"colour\" shape=\"blue box\"",
		},
		{
			"a page that takes the debugger's function away still has an outline",
			`<p>Hello</p><script>Object.defineProperty(window, 'getEventListeners', {value: 1})</script>`, "text Hello\nend",
		},
	} {
		page, _ := open("/", "<div id=it>"+c.markup+"</div>")
		outline, err := page.Finder.Outline(t.Context())
		var got strings.Builder
		for _, l := range outline.Lines {
			fmt.Fprintf(&got, "%s%s\n", strings.Repeat(" ", l.Depth), strings.Join(strings.Fields(l.Role+" "+l.Name+" "+strings.Join(l.Notes, " ")), " "))
		}
		if err != nil || !strings.Contains(got.String()+"end", c.want) {
			t.Errorf("%s: got %v\n%swant\n%s", c.name, err, &got, c.want)
		}
	}
}
