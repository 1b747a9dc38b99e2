package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	. "rote/internal/e2e/rig"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

// naming is a success that names its inputs, given as names and values in turn.
func naming(evidence string, pairs ...string) move {
	inputs := map[string]string{}
	for i := 0; i < len(pairs); i += 2 {
		inputs[pairs[i]] = pairs[i+1]
	}
	return move{tool: "finish", args: args{"success": true, "evidence": evidence, "inputs": inputs}}
}

func namingFirst(pairs ...string) move {
	return move{tool: "name_inputs", args: args{"inputs": naming("", pairs...).args["inputs"]}}
}

func withoutAgent(site *Site, task string) run.Request {
	request := byAgent(site, task)
	request.Fallback = run.FallbackNone
	return request
}

// replays runs a task with no model, on a site that has forgotten its writes and may have other pages.
func replays(t *testing.T, rote *Rote, site *Site, pages Pages, task string, writes ...string) {
	t.Helper()
	site.Change(pages)
	rote.Succeed(t, withoutAgent(site, task))
	wantWrites(t, site, writes...)
}

func wantNoSkill(t *testing.T, rote *Rote, got run.Run, why string) {
	t.Helper()
	if got.Skill != nil {
		t.Fatalf("a skill was made: %q", stepsOf(t, rote, got))
	}
	wantText(t, got.Note, why)
}

// ticketDesk lists tickets by their titles. Each has a page whose form carries its id.
func ticketDesk() Pages {
	titles := []string{"Lamp flickers", "Door sticks", "Tap drips", "Fan rattles"}
	pages, rows := Pages{}, ""
	for i, title := range titles {
		id := 701 + i
		rows += fmt.Sprintf(`<tr><td>%d<td><a href=/tickets/%[1]d>Ticket #%[1]d: %s</a><td>%s<td><form method=post action=/save><button name=close value=%d>Close</button></form>`,
			id, title, []string{"Ann Lee", "Bo Chen", "Cy Diaz", "Di Egan"}[i], 9000+id)
		pages[fmt.Sprint("/tickets/", id)] = HTML(fmt.Sprintf(`<h1>%s</h1>`, title) + form(fmt.Sprintf(`<input type=hidden name=id value=%d>`, id)+field("Note", "note")+
			`<label>Urgency <select name=urgency><option value=1>Low<option value=2>High<option value=3>Extreme</select></label><button>Save</button>`))
	}
	pages["/"] = HTML(`<h1>Tickets</h1><table><thead><tr><th>No.<th>Title<th>Owner<th></thead>` + rows + `</table>`)
	return pages
}

func TestTheAgentNamesTheValues(t *testing.T) {
	t.Parallel()
	rote, model := startWithModel(t)
	choose := func(on, value string) move { return move{tool: "select", on: on, args: args{"value": value}} }

	t.Run("a row, named at the end", func(t *testing.T) {
		site := NewSite(t, ticketDesk())
		model.plays(move{tool: "click", below: `"Bo Chen"`, on: `button "Close"`}, naming(saved, "owner", "Bo Chen"))
		rote.Succeed(t, byAgent(site, "Close the ticket of Bo Chen"))
		replays(t, rote, site, nil, `Close the ticket of "Di Egan"`, "/save close=9704")
	})

	t.Run("a record, a text and an option in another case, named at the end", func(t *testing.T) {
		site := NewSite(t, ticketDesk())
		model.plays(click(`link "Ticket #702`), fill(`textbox "Note"`, "needs oil"), choose(`combobox "Urgency"`, "High"), click(`button "Save"`),
			naming(saved, "title", "Door sticks", "note", "needs oil", "urgency", "high"))
		got := rote.Succeed(t, byAgent(site, "In Tickets, give Door sticks the Note needs oil and make it high"))
		_, stored := rote.Do(t, http.MethodGet, "/skills/"+got.Skill.ID, nil)
		if text := strings.ToLower(string(stored)); strings.Contains(text, "door") || strings.Contains(text, "oil") {
			t.Errorf("a taught value is stored: %s", stored)
		}
		replays(t, rote, site, nil, `In Tickets, give "Tap drips" the Note "new seal" and make it "Extreme"`, "/save id=703&note=new seal&urgency=3")
	})

	t.Run("what is not named stays as it was", func(t *testing.T) {
		site := NewSite(t, ticketDesk())
		model.plays(click(`link "Ticket #702`), fill(`textbox "Note"`, "needs oil"), click(`button "Save"`), naming(saved, "note", "needs oil"))
		rote.Succeed(t, byAgent(site, "Give ticket 702 the note needs oil"))
		replays(t, rote, site, nil, `Give ticket 702 the note "fixed"`, "/save id=702&note=fixed&urgency=1")
		rote.Fail(t, withoutAgent(site, `Give ticket 703 the note "fixed"`), run.NoSkill)
	})

	t.Run("a value in the start address", func(t *testing.T) {
		site := NewSite(t, ticketDesk())
		model.plays(fill(`textbox "Note"`, "seen"), click(`button "Save"`), naming(saved, "ticket", "701"))
		request := byAgent(site, "Note ticket 701 as seen")
		request.URL += "tickets/701"
		rote.Succeed(t, request)
		site.Change(nil)
		rote.Succeed(t, run.Request{Task: `Note ticket "704" as seen`, Host: site.Host, Fallback: run.FallbackNone})
		wantWrites(t, site, "/save id=704&note=seen&urgency=1")
	})

	t.Run("names at the start, and then a skill that has them", func(t *testing.T) {
		site := NewSite(t, page(addForm))
		model.playsTurns([]move{namingFirst("part", "wing nut"), fill(`textbox "Part"`, "{{input:part}}"), addMoves[1]}, addMoves[2:])
		first := rote.Succeed(t, byAgent(site, "Add part wing nut"))
		model.plays(namingFirst("item", "hex bolt"))
		if got := rote.Succeed(t, byAgent(site, "Add part hex bolt")); got.ModelCalls != 1 || got.Skill.ID != first.Skill.ID {
			t.Errorf("it took %d calls and skill %v", got.ModelCalls, got.Skill)
		}
		model.plays(click(`textbox "Part"`), fill(`textbox "Part"`, "long pin"), move{tool: "press", args: args{"key": "Enter"}}, naming(saved, "part", "long pin"))
		wantNoSkill(t, rote, rote.Succeed(t, byAgent(site, "Add part long pin")), "stays as it is")
		wantWrites(t, site, "/save part=wing nut", "/save part=hex bolt", "/save part=long pin")
	})

	t.Run("presses become the value", func(t *testing.T) {
		stepper := func(start int) Pages {
			return page(form(fmt.Sprintf(`<div><label for=n>Seats</label><button type=button onclick="n.value--">−</button>`+
				`<input id=n name=n value=%d readonly size=2><button type=button onclick="n.value++">+</button></div><p><button>Book</button>`, start)))
		}
		site := NewSite(t, stepper(1))
		model.playsTurns([]move{click(`button "+"`), click(`button "+"`), click(`button "+"`), click(`button "Book"`)}, []move{naming(saved, "seats", "4")})
		rote.Succeed(t, byAgent(site, "Book 4 seats"))
		replays(t, rote, site, stepper(5), "Book 2 seats", "/save n=2")

		site.Change(stepper(1))
		model.plays(click(`button "+"`), click(`button "Book"`), naming(saved))
		wantNoSkill(t, rote, rote.Succeed(t, byAgent(site, "Reserve what the page says")), "an amount that the task does not give")
		model.plays(click(`button "+"`), click(`button "Book"`), naming(saved))
		rote.Succeed(t, byAgent(site, "Reserve one more seat"))
		replays(t, rote, site, stepper(1), "Reserve one more seat", "/save n=2")
	})

	t.Run("turned months become the date", func(t *testing.T) {
		site := NewSite(t, page(calendarPage))
		next := move{tool: "click", below: `2031"`, on: "button"}
		model.plays(click(`textbox "Day"`), next, next, move{tool: "click", below: `2031"`, on: `clickable "9"`}, click(`button "Save"`), naming("Stored", "day", "9 May 2031"))
		rote.Succeed(t, byAgent(site, "Book 9 May 2031"))
		site.Change(nil)
		rote.Succeed(t, withoutAgent(site, "Book 20 January 2031"))
		wantText(t, strings.Join(site.Writes(), ""), "2031-01-20")
	})

	t.Run("a value that no step used is queried once, and makes no skill", func(t *testing.T) {
		site := NewSite(t, page(addForm))
		unused, noAnswer := naming(saved, "part", "bolt", "bin", "B7"), move{tool: "finish"}
		for _, answer := range []move{unused, noAnswer} {
			model.plays(addMoves[0], addMoves[1], unused, answer)
			wantNoSkill(t, rote, rote.Succeed(t, byAgent(site, "Add bolt to B7")), "no step used the value of “bin”")
			wantText(t, told(model.asked()[3]), `no step used "B7"`)
		}
		model.plays(addMoves[0], addMoves[1], unused, move{tool: "finish", args: args{"success": false, "evidence": "The form has no bin."}})
		rote.Fail(t, byAgent(site, "Add bolt to B7"), run.AgentGaveUp)
	})

	t.Run("a secret that the task names stays one", func(t *testing.T) {
		site := NewSite(t, page(addForm))
		model.plays(fill(`textbox "Part"`, "{{secret:key}}"), addMoves[1], naming(saved, "key", "{{secret:key}}"))
		for _, key := range []string{"plum-orchard", "pear-garden"} {
			request := byAgent(site, "Add part {{secret:key}}")
			request.Secrets = map[string]string{"key": key}
			rote.Succeed(t, request)
		}
		wantWrites(t, site, "/save part=plum-orchard", "/save part=pear-garden")
	})

	t.Run("an address that was worked out makes no skill", func(t *testing.T) {
		site := NewSite(t, ticketDesk())
		model.plays(move{tool: "navigate", args: args{"url": "/tickets/702"}}, fill(`textbox "Note"`, "Door sticks"), click(`button "Save"`), naming(saved, "title", "Door sticks"))
		wantNoSkill(t, rote, rote.Succeed(t, byAgent(site, "Copy the title of Door sticks to its note")), "No skill was made")
	})
}

func colourCard(colour string) Pages {
	return page("<dl><dt>Size<dd>Large<dt>Colour<dd id=colour>" + colour + "</dl>" + addForm)
}

func TestWhatTheAgentCopiesIsReadAgain(t *testing.T) {
	t.Parallel()
	rote, model := startWithModel(t)
	typing := func(text string) []move { return []move{fill(`textbox "Part"`, text), addMoves[1], addMoves[2]} }

	t.Run("from the page, inside a longer text", func(t *testing.T) {
		site := NewSite(t, colourCard("Mauve"))
		model.plays(typing("Large part in Mauve")...)
		rote.Succeed(t, byAgent(site, "Add a part of its size and colour"))
		replays(t, rote, site, colourCard("Burnt ochre"), "Add a part of its size and colour", "/save part=Large part in Burnt ochre")
	})

	t.Run("typed again, once it has read one of two sources", func(t *testing.T) {
		pages := func(inside, outside string) Pages {
			return page(`<dl><dt>Inside<dd>` + inside + `<dt>Outside<dd>` + outside + `</dl>` + addForm)
		}
		site := NewSite(t, pages("Mauve", "Mauve"))
		reading := move{tool: "read", on: `text "Mauve"`, args: args{"as": "inside"}}
		model.plays(append([]move{fill(`textbox "Part"`, "Mauve"), reading}, typing("{{output:inside}}")...)...)
		rote.Succeed(t, byAgent(site, "Add a part in its inner colour"))
		replays(t, rote, site, pages("Teal", "Ochre"), "Add a part in its inner colour", "/save part=Teal")
	})

	t.Run("from a sentence of an earlier page", func(t *testing.T) {
		pages := func(code string) Pages {
			return Pages{"/": HTML(`<p>Welcome back.<p>Your code is ` + code + `.<p>Keep it safe.<p><a href=/next>Go on</a>`), "/next": HTML(addForm)}
		}
		site := NewSite(t, pages("4821"))
		model.plays(append([]move{click(`link "Go on"`)}, typing("4821")...)...)
		rote.Succeed(t, byAgent(site, "Enter the code"))
		replays(t, rote, site, pages("77310"), "Enter the code", "/save part=77310")
		site.Change(pages("not ready"))
		rote.Fail(t, withoutAgent(site, "Enter the code"), run.EffectMissing)
		wantWrites(t, site)
	})

	t.Run("from its own read, and into a choice", func(t *testing.T) {
		pages := func(colour string) Pages {
			return page(`<p id=hint>Shade: ` + colour + `</p>` + form(field("Part", "part")+`<label>Paint <select name=paint><option>Teal<option>Mauve<option>Ochre</select></label><button>Add</button>`))
		}
		site := NewSite(t, pages("Mauve"))
		model.plays(append([]move{{tool: "read", on: `text "Shade`, args: args{"as": "hint"}}, {tool: "select", on: `combobox "Paint"`, args: args{"value": "Mauve"}}}, typing("{{output:hint}}")...)...)
		rote.Succeed(t, byAgent(site, "Order the paint"))
		replays(t, rote, site, pages("Ochre"), "Order the paint", "/save paint=Ochre&part=Shade: Ochre")
	})

	t.Run("into the pick of a row, and of a link", func(t *testing.T) {
		const task = "Save the ticket of the person on duty"
		pages := func(person, queue string) Pages {
			all := ticketDesk()
			all["/desk"] = HTML(`<p>On duty: ` + person + `</p><table><tr><th>Owner<th><tr><td>Ann Lee<td><a href=/tickets/701>Open</a><tr><td>Bo Chen<td><a href=/tickets/702>Open</a></table>`)
			all["/"] = HTML(`<p>Click ` + queue + `</p><p><a href=/desk>Alpha</a> <a href="/desk?b">Beta</a></p>`)
			return all
		}
		site := NewSite(t, pages("Ann Lee", "Alpha"))
		model.plays(click(`link "Alpha"`), move{tool: "click", below: `cell "Ann Lee"`, on: `link "Open"`}, click(`button "Save"`), naming(saved))
		if got := rote.Succeed(t, byAgent(site, task)); got.Skill == nil {
			t.Fatal(got.Note)
		}
		replays(t, rote, site, pages("Bo Chen", "Beta"), task, "/save id=702&note=&urgency=1")
	})

	for name, c := range map[string]struct{ page, typed, why string }{
		"a text that was worked out": {"<p>2 boxes of 60</p>", "120", "neither in the task nor on the page"},
		"a text from a list's row":   {"<table><tr><th>Name<th>Code<tr><td>Ann<td>K-17<tr><td>Bo<td>K-52</table>", "K-52", "could not find it again"},
	} {
		t.Run(name+" makes no skill", func(t *testing.T) {
			model.plays(typing(c.typed)...)
			wantNoSkill(t, rote, rote.Succeed(t, byAgent(NewSite(t, page(c.page+addForm)), "Enter the last code")), c.why)
		})
	}
}

func TestWhatWasReadCanBeTyped(t *testing.T) {
	t.Parallel()
	rote := Start(t)
	read := skill.Step{Action: skill.Read, Target: &skill.Target{CSS: "#colour"}, As: "colour"}
	teaching := func(site *Site) run.Request {
		request := withoutAgent(site, "Add its colour")
		request.Steps = Steps(read, Fill("#part", "{{output:colour}} paint"), Click("button"))
		return request
	}
	site := NewSite(t, colourCard("Mauve"))
	rote.Succeed(t, teaching(site))
	replays(t, rote, site, colourCard("Ochre"), "Add its colour", "/save part=Ochre paint")

	list := NewSite(t, page("<ul id=colour><li>Mauve<li>Ochre</ul>"+addForm))
	wantText(t, rote.Fail(t, teaching(list), run.EffectMissing).Failure.Message, "a list or a table")
	wantWrites(t, list)
}

func TestAMenuAboveAndBelowARecordIsOneMenu(t *testing.T) {
	t.Parallel()
	rote, model := startWithModel(t)
	bar := `<div><span><span onclick="this.nextSibling.hidden = false">More</span><div hidden><a href=/ticket/history>History</a></div></span></div>`
	site := NewSite(t, Pages{"/": Redirect("/ticket"), "/ticket": HTML(bar + `<p>It jams.</p>` + bar), "/ticket/history": HTML(`<h1>Earlier changes</h1>`)})
	model.plays(click(`clickable "More"`), click(`link "History"`), naming("Earlier changes"))
	if got := rote.Succeed(t, byAgent(site, "Open the history")); got.Skill == nil {
		t.Fatal(got.Note)
	}
	replays(t, rote, site, nil, "Open the history")
}
