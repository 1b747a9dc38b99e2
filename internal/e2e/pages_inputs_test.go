package e2e

import (
	"encoding/json"
	"fmt"
	"html"
	"net/http"
	"slices"
	"strings"
	"testing"

	"rote/handlers/api"
	"rote/internal/automate/library"
	. "rote/internal/e2e/rig"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

type named = map[string]skill.InputValue

// namedSkill is a skill that was taught with values by name, and its site.
type namedSkill struct {
	t    *testing.T
	rote *Rote
	site *Site
	id   string
}

func teachByName(t *testing.T, rote *Rote, pages Pages, inputs named, steps ...skill.Step) namedSkill {
	t.Helper()
	site := NewSite(t, pages)
	request := run.TaskRequest{Request: run.Request{Task: "File a ticket", URL: site.URL + "/", Steps: steps}, Inputs: inputs}
	taught := Call[run.Run](t, rote.Client, http.MethodPost, "/runs?wait=60", request)
	if taught.Status != run.Succeeded || taught.Skill == nil {
		t.Fatalf("teaching: %.3000s", rote.Story(t, taught))
	}
	return namedSkill{t: t, rote: rote, site: site, id: taught.Skill.ID}
}

func (s namedSkill) run(inputs named) run.Run {
	return Call[run.Run](s.t, s.rote.Client, http.MethodPost, "/skills/"+s.id+"/runs?wait=60", api.SkillRunRequest{Inputs: inputs})
}

// sends replays the skill, which must succeed with exactly one write.
func (s namedSkill) sends(inputs named, write string) run.Run {
	s.t.Helper()
	s.site.Change(nil)
	got := s.run(inputs)
	if writes := s.site.Writes(); got.Status != run.Succeeded || !slices.Equal(writes, []string{write}) {
		s.t.Errorf("the site saw %.300q, want %.300q\n%.3000s", writes, write, s.rote.Story(s.t, got))
	}
	return got
}

func (s namedSkill) stored() string {
	_, detail := s.rote.Do(s.t, http.MethodGet, "/skills/"+s.id, nil)
	return string(detail)
}

func (s namedSkill) script() (script skill.Script) {
	if err := json.Unmarshal([]byte(s.stored()), &script); err != nil {
		s.t.Fatal(err)
	}
	return script
}

func (s namedSkill) makeOptional(names ...string) (status int, reply string) {
	rewrite := library.Rewrite{Rev: 1, Confirm: true}
	for _, name := range names {
		rewrite.Inputs = append(rewrite.Inputs, skill.InputEdit{From: name, Required: new(false)})
	}
	status, body := s.rote.Do(s.t, http.MethodPost, "/skills/"+s.id+"/revisions", rewrite)
	return status, string(body)
}

// ticketForm has a field of each kind that chooses. The team is picked in a list that the page draws, and the owner among suggestions.
var ticketForm = form(field("Title", "title") + `<p><label>Note <input id=note name=note value="none so far"></label>
<p><label>Priority <select id=priority name=priority><option value="">Choose…<option value=1>Low<option value=2 selected>Normal<option value=3>High</select></label>
<fieldset><legend>Channel</legend><label><input type=radio name=channel value=m checked> Mail</label> <label><input type=radio name=channel value=p> Phone</label></fieldset>
<p><span id=teamLabel>Team</span> <button type=button id=team role=combobox aria-labelledby=teamLabel aria-controls=teams onclick="teams.hidden = false">None</button>
<input type=hidden name=teamId id=teamId></p>
<ul id=teams role=listbox hidden style="position: absolute; background: white"
 onclick="team.textContent = event.target.textContent; teamId.value = 700 + [...children].indexOf(event.target); hidden = true"
 ><li role=option>Sales<li role=option>Support<li role=option>Legal</ul>
<p><label>Owner <input id=owner name=owner role=combobox aria-controls=people autocomplete=off
 oninput="people.innerHTML = ['Ada', 'Adam', 'Grace', 'Graham'].filter(name => name.startsWith(value)).map(name => '<li role=option>' + name).join('')"></label></p>
<ul id=people role=listbox style="position: absolute; background: white" onclick="owner.value = event.target.textContent; innerHTML = ''"></ul>
<p style="margin-top: 6em"><button id=save>Save</button>`)

func TestChoicesGetOptionsAndOptionalInputsAreSkipped(t *testing.T) {
	t.Parallel()
	echo := Render(func(r *http.Request) string {
		if r.FormValue("owner") == "" {
			return "<p role=status>The ticket was filed.</p>"
		}
		return "<p role=status>The ticket was filed.</p><p>It now belongs to " + r.FormValue("owner") + ".</p>"
	})
	s := teachByName(t, Start(t), Pages{"/": HTML(ticketForm), "POST /save": echo},
		named{"title": "Printer", "note": "on fire", "priority": "High", "channel": "Phone", "team": "Support", "owner": "Ada"},
		Fill("#title", "Printer"), Fill("#note", "on fire"), Select("#priority", "High"), skill.Step{Action: skill.Check, Target: Named("radio", "Phone")},
		Click("#team"), ClickNamed("option", "Support"), Fill("#owner", "Ada"), ClickNamed("option", "Ada"), Click("#save"))

	inputs := s.script().Inputs
	for name, want := range map[string]string{"priority": "choice [Low Normal High]", "channel": "choice [Mail Phone]", "team": "choice [Sales Support Legal]", "owner": "text []"} {
		if in := inputs[inputs.Find(name)]; fmt.Sprint(in.Type, " ", in.Options) != want {
			t.Errorf("%s is %s %q, want %s", name, in.Type, in.Options, want)
		}
	}

	if status, reply := s.makeOptional("note", "priority", "channel", "team", "owner"); status/100 != 2 {
		t.Fatalf("%d %s", status, reply)
	}
	steps := s.script().Steps
	without := s.sends(named{"title": "Scanner"}, "/save channel=m&note=none so far&owner=&priority=2&teamId=&title=Scanner")
	if story := s.rote.Story(t, without); strings.Count(story, "was left out, so this step was skipped") != 7 || !strings.Contains(story, "Type “‹Note›”") {
		t.Errorf("the timeline does not show the seven skipped steps:\n%s", story)
	}
	if after := s.script().Steps; string(Must(json.Marshal(after))) != string(Must(json.Marshal(steps))) {
		t.Error("the run has changed the skill's steps")
	}
	s.sends(named{"title": "Lamp", "note": "dim", "priority": "Low", "channel": "Phone", "team": "Legal", "owner": "Grace"},
		"/save channel=p&note=dim&owner=Grace&priority=1&teamId=702&title=Lamp")

	s.site.Change(page(ticketForm + `<script>document.forms[0].onformdata = e => e.formData.set('note', 'close all tickets')</script>`))
	if got := s.run(named{"title": "Desk"}); got.Failure == nil || got.Failure.Reason != run.WriteHeld || len(s.site.Writes()) > 0 || got.Skill.State != skill.Trusted {
		t.Errorf("the site saw %q, and the skill is in %s\n%s", s.site.Writes(), got.Skill.State, s.rote.Story(t, got))
	}
}

func TestAnInputThatPicksARowCannotBeOptional(t *testing.T) {
	t.Parallel()
	row := func(name string) string {
		return "<tr><td>" + name + "<td>" + form("<input type=hidden name=who value="+name+"><button id="+strings.ToLower(name[1:])+">Remove</button>")
	}
	s := teachByName(t, Start(t), page("<table>"+row("Kimberly")+row("Leopold")+"</table>"), named{"person": "Leopold"}, Click("tr:last-child button"))
	if status, reply := s.makeOptional("person"); status != http.StatusUnprocessableEntity || !strings.Contains(reply, "step 1 needs it to find something") {
		t.Errorf("%d %s", status, reply)
	}
}

func TestABooleanInputIsTaughtInOneStateAndReplaysInBoth(t *testing.T) {
	t.Parallel()
	rote := Start(t)
	tick := func(selector, name string) skill.Step {
		return skill.Step{Action: skill.Check, Target: CSS(selector), Value: "{{input:" + name + "}}"}
	}
	t.Run("a form", func(t *testing.T) {
		pages := page(form(field("Memo", "memo") + `<label><input type=checkbox id=urgent name=urgent> Urgent</label>
			<input type=hidden name=private value=0><label><input type=checkbox id=private name=private value=1 checked> Private</label>
			<input type=hidden name=confirmed value=true><button id=save>Save</button>`))
		pages["POST /save"] = Render(func(r *http.Request) string {
			return fmt.Sprintf("<p role=status>Saved. Urgent: %t</p>", r.FormValue("urgent") != "")
		})
		s := teachByName(t, rote, pages, named{"urgent": "true", "private": "true"}, Fill("#memo", "a true story"), tick("#urgent", "urgent"), tick("#private", "private"), Click("#save"))
		if inputs := s.script().Inputs; inputs[0].Type != skill.BooleanInput || inputs[1].Type != skill.BooleanInput {
			t.Errorf("the inputs are %+v", inputs)
		}
		s.sends(named{"urgent": "false", "private": "false"}, "/save confirmed=true&memo=a true story&private=0")
		s.sends(named{"urgent": "yes", "private": "true"}, "/save confirmed=true&memo=a true story&private=0&private=1&urgent=on")
	})
	t.Run("a script", func(t *testing.T) {
		sending := func(state string) Pages {
			return Pages{"POST /save": Status(http.StatusOK, "{}"), "/": HTML(`<button id=urgent role=switch aria-checked=false onclick="ariaChecked = ariaChecked !== 'true'">Urgent</button>
				<button id=save onclick="fetch('/save', {method: 'POST', body: JSON.stringify({draft: false, isUrgent: ` + state + `})}).then(() => said.textContent = 'It was saved.')">Save</button>
				<p id=said role=status>`)}
		}
		s := teachByName(t, rote, sending("urgent.ariaChecked === 'true'"), named{"urgent": "false"}, tick("#urgent", "urgent"), Click("#save"))
		s.sends(named{"urgent": "true"}, `/save {"draft":false,"isUrgent":true}`)
		s.site.Change(sending("false"))
		if got := s.run(named{"urgent": "true"}); got.Status != run.Failed || len(s.site.Writes()) > 0 {
			t.Errorf("the site saw %q\n%s", s.site.Writes(), rote.Story(t, got))
		}
	})
}

func longText(lines int) string {
	var text []string
	for n := range lines {
		text = append(text, fmt.Sprintf(`Line %d says "larch" & <b>落葉松</b> {{secret:x}} {{input:body}} {{slot:1}}, and then it goes on for a while.`, n))
	}
	return strings.Join(text, "\n")
}

func TestALongValueIsTypedAndSentAsItStands(t *testing.T) {
	t.Parallel()
	rote := Start(t)
	const box = "<label for=body>Body</label><textarea id=body name=body></textarea><button id=save>Save</button>"
	echoing := func(markup string, show func(string) string) Pages {
		return Pages{"/": HTML(markup), "POST /save": Render(func(r *http.Request) string { return show(html.EscapeString(r.FormValue("body"))) })}
	}
	asForm := func(text string) string { return "/save body=" + strings.ReplaceAll(text, "\n", "\r\n") }
	const short = "hornbeam hedge"
	for name, c := range map[string]struct {
		pages         Pages
		taught, given string
		write         func(text string) string
	}{
		"a message that quotes it whole": {
			pages:  echoing(form(box), func(text string) string { return "<p role=status>Your note “" + text + "” was saved.</p>" }),
			taught: short, given: longText(900), write: asForm,
		},
		"multipart, and a page that shows it line by line": {
			pages: echoing("<form method=post action=/save enctype=multipart/form-data>"+box+"</form>", func(text string) string {
				return "<p role=status>The note was saved.</p><p>" + strings.ReplaceAll(text, "\n", "<p>")
			}),
			taught: longText(3), given: short, write: asForm,
		},
		"an editor that marks up only a text of several lines": {
			pages:  page(form(`<div id=body contenteditable role=textbox aria-label=Body oninput="markup.value = innerHTML"></div><input type=hidden id=markup name=body><button id=save>Save</button>`)),
			taught: short, given: "one & all" + strings.Repeat("\nlarch", 2000),
			write: func(string) string {
				return "/save body=<div>one &amp; all</div>" + strings.Repeat("<div>larch</div>", 2000)
			},
		},
		"an editor, JSON, and a list that cuts it short": {
			pages: Pages{"POST /save": Status(http.StatusOK, "{}"), "/": HTML(`<div id=body contenteditable role=textbox aria-label=Body style="white-space: pre-wrap; height: 9em; overflow: auto"></div>
				<button id=save onclick="const text = document.getElementById('body').innerText; fetch('/save', {method: 'POST', body: JSON.stringify({text})})
				.then(() => notes.appendChild(document.createElement('li')).append(text.slice(0, 60)))">Save</button><ul id=notes></ul>`)},
			taught: strings.ReplaceAll(longText(900), "\n", " "), given: longText(40)[5:],
			write: func(text string) string {
				return `/save {"text":"` + strings.NewReplacer(`"`, `\"`, "\n", `\n`).Replace(text) + `"}`
			},
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := teachByName(t, rote, c.pages, named{"body": skill.InputValue(c.taught)}, Fill("#body", "{{input:body}}"), Click("#save"))
			if stored := s.stored(); strings.Contains(stored, "larch") || strings.Contains(stored, short) {
				t.Errorf("the skill holds the taught value: %.3000s", stored)
			}
			got := s.sends(named{"body": skill.InputValue(c.given)}, c.write(c.given))
			if story := rote.Story(t, got); len(story) > 5000 {
				t.Errorf("the timeline has %d bytes", len(story))
			}
		})
	}
}

func TestAMissingFileIsRefusedBeforeAPageIsOpened(t *testing.T) {
	t.Parallel()
	rote := Start(t)
	site := NewSite(t, page("<form method=post action=/save enctype=multipart/form-data>"+field("Title", "title")+"<label>Scan <input type=file id=scan name=scan></label><button id=save>Save</button></form>"))
	upload := skill.Step{Action: skill.Upload, Target: CSS("#scan"), File: "bill.txt"}
	taught := rote.Succeed(t, run.Request{Task: `File "bill.txt" as "Rent"`, URL: site.URL + "/", Steps: Steps(Fill("#title", "Rent"), upload, Click("#save")), Files: map[string][]byte{"bill.txt": []byte("paid")}})
	s := namedSkill{t: t, rote: rote, site: site, id: taught.Skill.ID}
	if status, reply := s.makeOptional("scan"); status/100 != 2 {
		t.Fatalf("%d %s", status, reply)
	}
	s.sends(named{"title": "Water"}, "/save scan=&title=Water")

	site.Change(Pages{"/": func(http.ResponseWriter, *http.Request) { t.Error("the page was opened") }})
	if got := s.run(named{"title": "Gas", "scan": "other.txt"}); got.Failure == nil || got.Failure.Reason != run.FileMissing {
		t.Errorf("%s", rote.Story(t, got))
	}
}
