package evidence

import (
	"regexp"
	"slices"
	"strings"

	"rote/internal/engine/observed"
	"rote/internal/model/skill"
)

const maxVarying = 80

// signLearner picks, from all that changed on a page after a write, the signs that will recur with other values and other records.
//
// A notice always will. So will an input that is shown back, and a row that comes, goes or changes. Prose will if little else is new.
// The rest is the record's own data, other rows, counts, dates or furniture, and only its places are kept.
type signLearner struct {
	change
	step *observed.Step
	end  *Settling
	// record has the words of the record that a message may repeat.
	record      skill.Known
	aboutRecord bool

	signs []skill.Sign
	// taken are the texts that have become signs.
	taken []observed.Text
}

func (j Judge) learnSigns(step *observed.Step, lesson Lesson, own []observed.Request) *skill.Signs {
	l := &signLearner{change: j.changeOf(step, lesson.End.page, lesson.Activity), step: step, end: lesson.End, aboutRecord: j.aboutRecord(step)}
	l.record = l.recordWords(own)
	l.learnMessages()
	j.Memory.noteMessages(l.taken)
	l.learnRows()
	l.learnValues()
	l.learnAddedRow(slices.ContainsFunc(own, isQueued))
	l.learnLastResort()

	signs := &skill.Signs{All: l.signs, FormGoes: len(filled(l.before.Fields)) > 0 && !l.formStands(), Query: j.learnQuery(step, l.after.URL)}
	meanwhile := where(l.end.gone(), func(t observed.Text) bool { return !slices.Contains(l.taken, t) && !l.end.restless[t.Place] })
	signs.Meanwhile = j.phrases(where(meanwhile, func(t observed.Text) bool { return t.Row == 0 && l.isNews(t) }), l.record)
	signs.Varying, signs.Furniture = l.varyingPlaces(), l.furniturePlaces()
	signs.Tallies = l.learnTallies()
	return signs
}

// recordWords returns what the page had shown of the record before the write, and what the write sent of it.
func (l *signLearner) recordWords(own []observed.Request) skill.Known {
	words := skill.Known{}
	if !l.aboutRecord {
		return words
	}
	row, _ := rowsOf(l.before.Texts, l.holdsInput)
	replaced := where(observed.Surplus(l.after.Texts, l.before.Texts, placed), func(t observed.Text) bool { return l.samePage && t.Kind == "" })
	titles := where(l.before.Texts, func(t observed.Text) bool { return t.Kind == observed.HeadingText && strings.Contains(t.Text, " ") })
	for _, text := range slices.Concat(row, replaced, titles, where(l.before.Texts, ofKind(observed.ValueText))) {
		if text.Kind != observed.ControlText || text.Row > 0 && strings.Contains(text.Text, " ") {
			words.Add(text.Text)
		}
	}
	for _, r := range own {
		for _, pair := range r.Body {
			if strings.Contains(pair.Value, " ") || pair.Value != strings.ToLower(pair.Value) { // not a verb for the server
				words.Add(pair.Value)
			}
		}
	}
	return words
}

func (l *signLearner) addMessage(text observed.Text, sign skill.Sign) {
	phrase, learnable := l.judge.phrase(text.Text, l.record)
	repeated := slices.ContainsFunc(l.signs, func(s skill.Sign) bool { return s.Text == phrase })
	if !learnable || l.end.restless[text.Place] || len(l.signs) >= 2*maxLearned {
		return
	}
	if !sign.Optional {
		l.taken = append(l.taken, text)
	}
	if !repeated {
		sign.Kind, sign.Text, sign.Place = skill.Says, phrase, text.Place
		l.signs = append(l.signs, sign)
	}
}

func (l *signLearner) learnMessages() {
	passed := l.end.passed()
	for _, text := range where(l.withoutListsStatus(notices(l.fresh)), func(t observed.Text) bool { return !l.isInput(t.Text) }) {
		l.addMessage(text, skill.Sign{})
	}
	for _, text := range notices(passed) {
		l.addMessage(text, skill.Sign{Passing: true})
	}
	for _, text := range l.firstBox() {
		l.addMessage(text, skill.Sign{})
	}
	if !l.crowded() {
		l.learnProse()
		l.learnReport()
	} else if len(l.signs) == 0 {
		for _, text := range where(l.fresh, l.standsAboveTitle) {
			l.addMessage(text, skill.Sign{})
		}
	}
	if passed = where(passed, func(t observed.Text) bool { return isProse(t) && l.isNews(t) }); !hasMessage(l.signs) && len(passed) <= observed.FewTexts {
		for _, text := range passed {
			l.addMessage(text, skill.Sign{Passing: true})
		}
	}
}

// firstBox returns the new texts of the first box on a page that has no notice, since that is where such a page puts its message.
func (l *signLearner) firstBox() []observed.Text {
	if len(l.signs) > 0 {
		return nil
	}
	boxed := where(l.fresh, func(t observed.Text) bool {
		return t.Kind == observed.BoxText && l.isNews(t) && l.mayBeMessage(t) && !l.mayTellOfNone(t)
	})
	boxed = l.withoutListsStatus(boxed)
	if len(boxed) == 0 || !l.crowded() && l.samePage {
		return boxed
	}
	return where(boxed, inPlace(boxed[0].Place))
}

// learnProse learns the few sentences that are new. They are optional where they may be the page's own content.
func (l *signLearner) learnProse() {
	newPage := l.navigated || !l.samePage
	optional := newPage && (len(l.signs) > 0 || l.leadsToNextForm()) || l.showsNextRecord()
	recordsPage := l.aboutRecord && !l.samePage && l.step.Seen.Redirects
	for _, text := range l.fresh {
		isState := text.Kind == observed.ValueText && (l.samePage || !l.aboutRecord)
		if !isProse(text) && !isState || slices.Contains(l.taken, text) || !l.isNews(text) || !l.mayBeMessage(text) {
			continue
		}
		// On the record's own page, a message comes before what the record says.
		isRecords := recordsPage && slices.ContainsFunc(l.taken, ofKind(""))
		mayBeContent := optional || isRecords || l.mayTellOfNone(text)
		if !mayBeContent || l.mayTellOutcome(text) {
			l.addMessage(text, skill.Sign{Optional: mayBeContent})
		}
	}
}

// mayTellOutcome reports whether a text that may be content is worth keeping. A record's words are kept only if they count something.
func (l *signLearner) mayTellOutcome(text observed.Text) bool {
	tellsCount := skill.TellsCount(l.judge.Blanker.Message(text.Text, nil))
	if tellsCount && hasMessage(l.signs) && l.judge.Memory.hadPlace(text) {
		return false // the run has come back to a list, which counts its rows
	}
	return text.Kind != observed.HeadingText && (!l.aboutRecord || tellsCount)
}

// leadsToNextForm reports whether the write led to new fields, which the later steps will find or miss.
func (l *signLearner) leadsToNextForm() bool {
	return !l.step.Final() && slices.ContainsFunc(l.after.Fields, func(f observed.ShownField) bool { return !hasField(l.before, f) })
}

// showsNextRecord reports whether another record has taken the place of the one that an input names, as in a queue or an inbox.
func (l *signLearner) showsNextRecord() bool {
	return l.samePage && slices.ContainsFunc(observed.Surplus(l.after.Texts, l.before.Texts, placed), func(t observed.Text) bool {
		return t.Kind == observed.HeadingText && l.isInput(t.Text) && slices.ContainsFunc(l.arrived, inPlace(t.Place))
	})
}

// learnRows learns what became of the row that an input names.
func (l *signLearner) learnRows() {
	if !l.samePage {
		return
	}
	var gone []skill.Sign
	for _, in := range l.inputs {
		_, whole := rowsOf(l.before.Texts, in.Is)
		find := finder(in.Pattern, whole == 0)
		was, rowsBefore := rowsOf(l.before.Texts, find)
		is, rowsAfter := rowsOf(l.after.Texts, find)
		switch {
		case whole == 0 && !in.telling:
		case rowsBefore == 1 && rowsAfter == 1:
			l.learnChangedRow(skill.Sign{Kind: skill.RowSays, Row: in.phrase, Within: whole == 0}, was, is)
		case rowsAfter < rowsBefore:
			// With an input that is not the row's, whether the row stays in its list may depend on that input.
			gone = append(gone, skill.Sign{Kind: skill.RowGone, Text: in.phrase, Within: whole == 0, Optional: !l.holdsAllInputs(was)})
		}
	}
	if len(gone) > 0 && !slices.ContainsFunc(l.signs, func(s skill.Sign) bool { return s.Kind == skill.RowSays }) {
		gone[0].Optional = gone[0].Optional && (hasMessage(l.signs) || slices.ContainsFunc(l.arrived, func(t observed.Text) bool { return l.holdsInput(t.Text) }))
		l.signs = append(l.signs, gone[0])
	}
}

func (l *signLearner) holdsAllInputs(texts []observed.Text) bool {
	return !slices.ContainsFunc(l.inputs, func(in input) bool {
		return !slices.ContainsFunc(texts, func(t observed.Text) bool { return in.In(t.Text) })
	})
}

// learnChangedRow learns the new words of one row. A row that has many is being shown in another way, and says nothing by that.
func (l *signLearner) learnChangedRow(sign skill.Sign, was, is []observed.Text) {
	const mostCells = 3
	hadNumber := func(t observed.Text) bool {
		return slices.ContainsFunc(was, func(old observed.Text) bool { return old.Place == t.Place && old.Text != withoutDigits(old.Text) })
	}
	cells := where(observed.FreshTexts(was, is), func(t observed.Text) bool {
		return l.isInput(t.Text) || t.Kind != observed.ControlText && hasWords(t.Text) && !t.Dated && !hadNumber(t) && !l.holdsInput(t.Text)
	})
	if len(cells) > mostCells || slices.ContainsFunc(l.signs, func(s skill.Sign) bool { return s.Kind == skill.RowSays }) {
		return
	}
	for _, cell := range cells {
		phrase, learnable := l.judge.phrase(cell.Text, nil)
		if learnable && !slices.Contains(l.taken, cell) {
			sign.Text, sign.Place = phrase, cell.Place
			l.signs, l.taken = append(l.signs, sign), append(l.taken, cell)
		}
	}
}

// learnValues learns where the page shows each input that it did not show there before.
func (l *signLearner) learnValues() {
	candidates := where(l.arrived, func(t observed.Text) bool {
		return !t.IsNotice() && t.Kind != observed.LabelText && !slices.Contains(l.taken, t)
	})
	for _, in := range l.inputs {
		told := slices.ContainsFunc(l.signs, func(s skill.Sign) bool { return s.Kind != skill.Says && (s.Text == in.phrase || s.Row == in.phrase) })
		if told || !in.telling && len(candidates) > observed.FewTexts {
			continue
		}
		holding := where(candidates, func(t observed.Text) bool { return in.Is(t.Text) })
		within := len(holding) == 0
		if within && in.telling {
			holding = where(candidates, func(t observed.Text) bool { return in.In(t.Text) })
		}
		if len(holding) == 0 {
			continue
		}
		text, kind := holding[0], skill.ShowsValue
		if listed := slices.IndexFunc(holding, func(t observed.Text) bool { return t.Row > 0 && t.Kind != observed.ValueText }); listed >= 0 {
			text, kind = holding[listed], skill.RowAdded
		}
		l.signs = append(l.signs, skill.Sign{Kind: kind, Text: in.phrase, Place: text.Place, Within: within})
	}
}

var plainCount = regexp.MustCompile(`^\D*\d{1,6}\D*$`)

// learnLastResort takes a control, a cell or a count that changed, on a page that shows nothing else.
func (l *signLearner) learnLastResort() {
	if !l.samePage || slices.ContainsFunc(l.signs, isRequired) {
		return
	}
	replaced := where(l.fresh, func(t observed.Text) bool { return l.places[t.Place] > 0 && !l.end.restless[t.Place] && !t.Dated })
	if reworded := where(replaced, l.isNews); len(reworded) == 1 {
		l.addMessage(reworded[0], skill.Sign{})
		return
	}
	for _, text := range replaced {
		if text.Kind != observed.RowText && l.isRecount(text) && plainCount.MatchString(text.Text) {
			l.signs = append(l.signs, skill.Sign{Kind: skill.Recounts, Place: text.Place})
			return
		}
	}
}

// varyingPlaces returns where texts came that are no signs, so that other texts there mean nothing either.
func (l *signLearner) varyingPlaces() []uint32 {
	crowded := l.crowded()
	var places []uint32
	for _, text := range l.fresh {
		mayObject := text.IsNotice() || text.Kind == observed.BoxText || l.standsAboveTitle(text) || !crowded && text.Kind != observed.ControlText
		onlySigns := slices.ContainsFunc(l.taken, inPlace(text.Place)) && (slices.Contains(l.taken, text) || !l.isNews(text))
		if mayObject && !onlySigns && !slices.Contains(places, text.Place) && len(places) < maxVarying {
			places = append(places, text.Place)
		}
	}
	for place := range l.end.restless {
		places = append(places, place)
	}
	slices.Sort(places)
	return slices.Compact(places)
}

// furniturePlaces returns where the page had a caption or prose that the write left as it was.
func (l *signLearner) furniturePlaces() []uint32 {
	var places []uint32
	for _, text := range l.after.Texts {
		isFurniture := text.Row == 0 && text.Kind != observed.ControlText && !text.IsNotice() && !l.navigated
		if isFurniture && len(places) < maxVarying && !slices.Contains(places, text.Place) && !slices.ContainsFunc(l.arrived, inPlace(text.Place)) {
			places = append(places, text.Place)
		}
	}
	slices.Sort(places)
	return places
}

func isRequired(sign skill.Sign) bool { return !sign.Optional }

// hasMessage reports whether the page confirms in words.
func hasMessage(signs []skill.Sign) bool {
	return slices.ContainsFunc(signs, func(s skill.Sign) bool { return s.Kind == skill.Says && !s.Optional })
}
