package skill

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// followValues makes the effects of each changed step, and of those after it, expect its new texts where they expected the old.
// A check is reworded and never dropped, so a wrong guess can only stop a run.
func followValues(steps, before []Step) {
	for i, step := range steps {
		for _, change := range changedTexts(before[i], step) {
			if change[0] == "" || change[0] == change[1] {
				continue
			}
			for k := i; k < len(steps); k++ {
				steps[k].Effect = steps[k].Effect.replacing(change[0], Loose(hideReferences(change[1])), change[1])
			}
		}
	}
}

// changedTexts pairs each text of a step that a page may show back with what it has become.
func changedTexts(old, step Step) [][2]string {
	changes := [][2]string{{old.Value, step.Value}, {old.File, step.File}}
	if was, is := old.Target.Surroundings(), step.Target.Surroundings(); len(was) == len(is) {
		for k := range was {
			changes = append(changes, [2]string{was[k].Text, is[k].Text})
		}
	}
	if old.Target != nil && step.Target != nil && (old.Target.Role == "link" || slices.Contains(optionRoles, old.Target.Role)) {
		changes = append(changes, [2]string{old.Target.Name, step.Target.Name})
	}
	if old.To != nil && step.To != nil {
		changes = append(changes, [2]string{old.To.Name, step.To.Name})
	}
	return changes
}

// replacing returns an effect that expects the page to show phrase where it showed old, and a write to carry typed where it carried old.
func (e *Effect) replacing(old, phrase, typed string) *Effect {
	if e == nil {
		return nil
	}
	c := e.mapPhrases(phraseReplacer(old, phrase))
	slugged := NewBlanker([]string{strings.TrimSpace(LiteralPart(old))})
	c.eachPath(func(path *Path) {
		segments := strings.Split(path.Pattern, "/")
		for i, segment := range segments {
			if !HasSlot(old) && slugged.madeFromSlot(segment) {
				segments[i] = "*"
			}
		}
		path.Pattern = strings.Join(segments, "/")
	})
	for _, write := range c.Writes {
		for field, template := range write.Carries {
			if template == old {
				if write.Carries[field] = typed; !HasSlot(typed) || len(References(typed)) > 0 {
					delete(write.Carries, field)
				}
			}
		}
	}
	return c
}

func phraseReplacer(old, with string) func(string) string {
	if HasSlot(old) {
		return func(phrase string) string { return strings.ReplaceAll(phrase, Loose(old), with) }
	}
	// A number was learned as #, which stands for any.
	if old = Loose(old); !strings.ContainsFunc(old, unicode.IsLetter) || len(old) > maxPhraseLength {
		return strings.Clone
	}
	anyCase := regexp.MustCompile(`(?i)` + regexp.QuoteMeta(strings.ToValidUTF8(old, "")))
	return func(phrase string) string {
		for _, shown := range anyCase.FindAllString(phrase, 4) {
			phrase = replaceWhole(phrase, shown, with)
		}
		return phrase
	}
}

// mapPhrases returns a deep copy of an effect, with each text that it expects of the page changed.
func (e *Effect) mapPhrases(change func(string) string) *Effect {
	c := *e
	for _, phrases := range []*[]string{&c.Notices, &c.Shows, &c.Warnings, &c.Columns} {
		*phrases = slices.Clone(*phrases)
		for i, phrase := range *phrases {
			(*phrases)[i] = change(phrase)
		}
	}
	c.Asks, c.Dialogs, c.Writes, c.Loads = change(e.Asks), slices.Clone(e.Dialogs), slices.Clone(e.Writes), slices.Clone(e.Loads)
	for i := range c.Dialogs {
		c.Dialogs[i].Message = change(c.Dialogs[i].Message)
	}
	c.Signs = e.Signs.MapPhrases(change)
	for i := range c.Writes {
		c.Writes[i].Answer = c.Writes[i].Answer.mapPhrases(change)
	}
	for i := range c.Writes {
		c.Writes[i].Carries = maps.Clone(c.Writes[i].Carries)
	}
	c.Subject = e.Subject.mapValues(change)
	if e.Address != nil {
		c.Address = new(*e.Address)
	}
	return &c
}

func (e *Effect) eachPath(visit func(*Path)) {
	if e.Address != nil {
		visit(e.Address)
	}
	if e.Signs != nil && e.Signs.Poll != nil {
		visit(e.Signs.Poll)
	}
	for i := range e.Loads {
		visit(&e.Loads[i])
	}
	for i := range e.Writes {
		visit(&e.Writes[i].Path)
	}
}

// renumbered returns an effect with other numbers for its slots. One that is gone, for which to returns -1, becomes a # that only a number fits.
func (e *Effect) renumbered(to func(slot int) int) *Effect {
	if e == nil {
		return nil
	}
	gone := slotPlaceholder(-1, "")
	c := e.mapPhrases(func(phrase string) string { return strings.ReplaceAll(Renumber(phrase, to), gone, "#") })
	for _, write := range c.Writes {
		for field, template := range write.Carries {
			write.Carries[field] = Renumber(template, to)
		}
		maps.DeleteFunc(write.Carries, func(_, template string) bool { return strings.Contains(template, gone) })
	}
	return c.withTermsRenumbered(to)
}
