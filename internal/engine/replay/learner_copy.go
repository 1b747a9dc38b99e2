package replay

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"rote/internal/engine/browser"
	"rote/internal/engine/evidence"
	"rote/internal/engine/listing"
	"rote/internal/engine/observed"
	"rote/internal/engine/origin"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
	"rote/internal/platform/clip"
	"rote/internal/platform/fault"
)

const (
	// rememberedPages is how many of the latest pages a text may be copied from, and rememberedTargets how many texts of each.
	rememberedPages   = 12
	rememberedTargets = 40

	notFoundAgain say.Own = "the page shows where a replay could not find it again"
)

// copier makes a read and an output of each text that the agent has copied from a page.
type copier struct {
	session *Session
	known   []string
	// earlier has the pages as they stood before the steps that may have left them, the latest first.
	earlier []sourcePage
}

// sourcePage is the texts that could be copied at one moment.
type sourcePage struct {
	sources []browser.Source
	// reads has the step of each source, if the sources are what the agent has read.
	reads []*taken
	// past is set for a page that is gone. A read of it belongs after the step in after, which is nil at the start.
	past    bool
	after   *taken
	address string
	// effect is what such a read has to wait for.
	effect skill.Effect
}

// words returns all that the agent was told, without the task's values.
func (c *copier) words() string {
	return strings.Join(append([]string{c.session.Task().Wording}, c.known...), "\n")
}

// addNamedOutputs gives a slot to each {{output:name}} of a step, and refuses a name that stands for nothing.
func (c *copier) addNamedOutputs(step skill.Step) error {
	s, texts := c.session, strings.Join([]string{step.Value, step.URL, step.Text}, "\n")
	if slices.Contains(s.Task().Slots, step.Value) || !skill.NamesSlot(texts) {
		return nil
	}
	for _, read := range s.history.reads() {
		if strings.Contains(texts, "{{output:"+read.step.As+"}}") {
			c.addOutput(read.step.As)
		}
	}
	if skill.NamesSlot(s.Task().Inputs.ToSlots(texts)) {
		return fault.Invalid("", "that names an input which the task does not have, or an output which has not been read")
	}
	return nil
}

func (c *copier) addOutput(name string) {
	if b := &c.session.binding; b.task.Inputs.FindOutput(name) < 0 {
		b.set(b.after(b.task.Adding(skill.OutputSlot(name), ""), c.session.history.taken))
	}
}

// remember keeps what the page shows before a step that may take it away.
func (c *copier) remember(ctx context.Context, step skill.Step) {
	if !step.Action.Has(skill.Submits | skill.Navigates) {
		return
	}
	s := c.session
	ctx, cancel := context.WithTimeout(ctx, s.waiter.stepTimeout)
	defer cancel()
	sources, err := s.page.Finder.Sources(ctx, nil, s.locator.subject(skill.Step{}), rememberedTargets)
	if err != nil {
		return // a text that was copied from here then has no source
	}
	page := sourcePage{sources: sources, past: true, address: s.page.URL()}
	page.effect.Loads = s.verifier.judge.LoadsBeforeReading(&evidence.Observation{Activity: s.page.Monitor.SinceLoad(), URL: page.address})
	if all := s.history.all(); len(all) > 0 {
		page.after = all[len(all)-1]
	}
	c.earlier = slices.Insert(c.earlier[:min(len(c.earlier), rememberedPages-1)], 0, page)
}

// trace gives slots to what a step has from a page. If a replay could not follow one of its texts, it says why, as origin.Trace does.
func (c *copier) trace(ctx context.Context, step skill.Step, el *browser.Element, around browser.Surroundings) (doubt say.Own, err error) {
	c.followReadsInto(around)
	for _, text := range c.textsOf(step, around) {
		if origin.Explains(c.words(), text) {
			continue
		}
		pages := c.pagesFor(ctx, text, el)
		copies, untraced := origin.Trace(c.words(), text, sourcesOf(pages))
		doubt = cmp.Or(doubt, untraced)
		for _, one := range copies {
			made, err := c.read(ctx, pages[one.Page], one, text.Field)
			if err != nil {
				return "", err
			}
			if !made {
				doubt = cmp.Or(doubt, notFoundAgain)
			}
		}
	}
	return doubt, ctx.Err()
}

// followReadsInto gives a slot to a text that the agent has read, if that is what picks a step's row.
func (c *copier) followReadsInto(around browser.Surroundings) {
	if slices.ContainsFunc(around.Rows, c.session.binding.values().AppearIn) {
		return
	}
	page := c.ownReads()
	for i, source := range page.sources {
		if skill.Telling(source.Text) && slices.Contains(around.Rows, source.Text) {
			c.addOutput(page.reads[i].step.As)
		}
	}
}

// textsOf returns what a step types, chooses or points at.
func (c *copier) textsOf(step skill.Step, around browser.Surroundings) []origin.Text {
	s := c.session
	template, field := s.blanker.Step(step), cmp.Or(around.Name, around.Label)
	name := s.blanker.Text(skill.Inert(around.Name))
	row := origin.Text{Use: origin.Picked, Choice: c.choiceOf(around)}
	switch {
	case step.Action.Has(skill.TakesAddress):
		return origin.AddressTexts(template.URL, s.trail.scene.Start)
	case step.Action == skill.Select:
		return []origin.Text{row, {Template: template.Value, Use: origin.Chosen, Field: field}}
	case step.Value != "" && !step.Action.Has(skill.Ticks):
		return []origin.Text{row, {Template: template.Value, Filled: step.Value, Use: origin.Typed, Field: field, Choice: row.Choice}}
	case skill.HasSlot(name):
		return nil
	case !step.Action.Has(skill.Clicks|skill.Ticks) && step.Action != skill.Drag:
		return []origin.Text{row}
	case slices.Contains([]string{"radio", "option", "menuitemradio"}, around.Role):
		return []origin.Text{{Template: name, Use: origin.Chosen}}
	}
	return []origin.Text{{Template: name, Use: origin.Picked, Choice: row.Choice}}
}

// choiceOf returns what an element was picked from. A row that has one of the run's values needs no other reason.
func (c *copier) choiceOf(around browser.Surroundings) origin.Choice {
	choice := origin.Choice{Rivals: around.Rivals, InMenu: around.InMenu, HasTwins: around.HasTwins}
	if !slices.ContainsFunc(slices.Concat(around.Record, around.Rows), c.session.binding.values().AppearIn) {
		choice.Record = around.Record
	}
	return choice
}

// pagesFor lists where a text may have come from: the agent's own reads, the present page, and those before it.
func (c *copier) pagesFor(ctx context.Context, text origin.Text, el *browser.Element) []sourcePage {
	s, pages := c.session, []sourcePage{c.ownReads()}
	ctx, cancel := context.WithTimeout(ctx, s.waiter.stepTimeout)
	defer cancel()
	present, _ := s.page.Finder.Sources(ctx, el, s.locator.subject(skill.Step{}), 0) // a text without a source makes no skill
	pages = slices.Concat(pages, []sourcePage{{sources: present}}, c.earlier)
	if text.Use == origin.Typed { // a field's own text may be typed back with more words
		return pages
	}
	own := map[browser.Identity]bool{}
	for _, source := range present {
		own[source.Element.Identity()] = source.Own || source.InRecord && text.Use == origin.Picked
	}
	for i := 1; i < len(pages); i++ { // nothing is chosen because it says so itself
		pages[i].sources = slices.DeleteFunc(slices.Clone(pages[i].sources), func(source browser.Source) bool { return own[source.Element.Identity()] })
	}
	return pages
}

// ownReads returns the texts that the agent's reads stand at.
func (c *copier) ownReads() (page sourcePage) {
	s := c.session
	for _, t := range slices.Backward(s.history.reads()) {
		text, _ := s.binding.textRead(t.step.As, s.history.taken)
		if text != "" && !slices.ContainsFunc(page.reads, func(later *taken) bool { return later.step.As == t.step.As }) {
			page.sources, page.reads = append(page.sources, browser.Source{Text: text, Whole: text}), append(page.reads, t)
		}
	}
	return page
}

func sourcesOf(pages []sourcePage) [][]origin.Source {
	all := make([][]origin.Source, len(pages))
	for i, page := range pages {
		for _, source := range page.sources {
			all[i] = append(all[i], origin.Source{Text: source.Text, Label: source.Label, Read: page.reads != nil, Heading: source.Heading, Listed: source.Listed})
		}
	}
	return all
}

// read makes sure that a step reads a copy, and gives that output a slot. It reports whether a replay could read it again.
func (c *copier) read(ctx context.Context, page sourcePage, one origin.Copy, field string) (made bool, err error) {
	if page.reads != nil {
		return c.readAgain(page.reads[one.Source], page.sources[one.Source].Text, one.Value), nil
	}
	s, source := c.session, page.sources[one.Source]
	if !page.past {
		if source, err = source.Described(ctx, s.locator.subject(skill.Step{})); err != nil {
			return false, ctx.Err()
		}
	}
	step, sound := c.stepFor(source, one.Value, field)
	if !sound {
		return false, nil
	}
	if page.past {
		c.insert(step, page.effect, one.Value, page.after, page.address)
	} else if err := s.binding.perform(ctx, s.attempt(len(s.history.taken), step, nil)); err != nil {
		if failure := run.AsFailure(err); failure != nil && !failure.Reason.EndsRun() {
			err = nil
		}
		return false, err
	}
	if text, _ := s.binding.textRead(step.As, s.history.taken); text != one.Value {
		return false, nil
	}
	c.addOutput(step.As)
	return true, nil
}

// readAgain is read for a value that is one of the agent's own reads, or a part of one.
func (c *copier) readAgain(own *taken, text, value string) (made bool) {
	step := own.step
	if origin.SpellsOut(step.Target, value) {
		return false
	}
	if text != value {
		if step.Part, made = c.excerpt(text, value); !made || own.step.Part != "" {
			return false
		}
		step.As = c.freeName(step.As + " part")
		c.insert(step, *step.Effect, value, own, own.to)
	}
	c.addOutput(step.As)
	return true
}

// stepFor returns the read of a value from its source, unless that would find the taught value and no other.
func (c *copier) stepFor(source browser.Source, value, field string) (step skill.Step, sound bool) {
	blanker, target := c.session.blanker, source.Target
	step.Action = skill.Read
	if source.Whole != value {
		if step.Part, sound = c.excerpt(source.Whole, value); !sound {
			return step, false
		}
		if source.Sentence != nil && !origin.SpellsOut(source.Sentence, value) {
			target = source.Sentence
		}
	}
	if target == nil || blanker.LosesTarget(target) {
		return step, false
	}
	step.Target = blanker.Target(step, target, true)
	if mark := step.Target.Mark; mark != nil && (mark.By == "label" || mark.By == "column") && !skill.HasSlot(mark.Value) {
		field = mark.Value
	}
	step.As = c.freeName(skill.LiteralPart(blanker.Text(field)))
	return step, origin.FindsByPlace(c.words(), step.Target, value)
}

func (c *copier) excerpt(text, value string) (template string, sound bool) {
	blanker := c.session.blanker
	part := origin.Excerpt(text, value)
	return blanker.Text(skill.Inert(part)), part != "" && blanker.MayStore(part)
}

// freeName returns a name for an output that no step has used.
func (c *copier) freeName(label string) string {
	const longest = 40
	base := skill.InputName(label)
	if base == "" || len(base) > longest || base == "answer" {
		base = "copied"
	}
	name := base
	for n := 2; slices.ContainsFunc(c.session.history.taken, func(t *taken) bool { return t.step.As == name }); n++ {
		name = fmt.Sprintf("%s_%d", base, n)
	}
	return name
}

// insert puts a read into the history after a step, as if it had been done then. Its first replay learns it in full.
func (c *copier) insert(step skill.Step, effect skill.Effect, value string, after *taken, address string) {
	reading := observed.Reading{Text: value}
	effect.Edition, effect.Reads = 0, evidence.ShapeOf(reading)
	step.Effect = &effect
	by := &attempt{Step: observed.Step{Template: step, Learned: step.Effect}}
	c.session.history.insert(&taken{step: step, by: by, from: address, to: address, read: &readPart{list: listing.Of(reading, false)}}, after)
	c.session.log.Add(run.RawEvent{Kind: run.EventSlot, Name: step.As, Text: say.Textf("“%s”, which the agent has copied from an earlier page", c.session.log.masker.Mask(clip.Runes(value, 200)))})
}
