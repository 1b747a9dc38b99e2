package skill

import (
	"cmp"
	"slices"
)

// Lineup is what a page offers in place of a target that missed.
type Lineup struct {
	// Candidates are the live controls in the target's frame and row.
	Candidates []Candidate
	Row        RowMatch
	// Words and Language are as in Hints.
	Words    []Checksum
	Language string
	// NameRemains is set if a control somewhere on the page still has the target's name.
	NameRemains bool
}

// Candidate is a live control, with the checksum of its name.
type Candidate struct {
	Target   Target
	Checksum Checksum
}

// RowMatch is how a target's row was found.
type RowMatch string

// The ways to find a row. The last two are for a list that is drawn in another way than when it was taught.
const (
	RowAsTaught RowMatch = ""
	// RowTitled is a record whose title is the row's key, or that has the key under its column's name.
	RowTitled RowMatch = "titled"
	// RowMentioned is the only record that has the key anywhere.
	RowMentioned RowMatch = "mentioned"
)

// Heal is a live element that stands in for a target that missed.
type Heal struct {
	// Index is the element's place among the candidates.
	Index int
	// CountOnly is set if only a count in the name changed, which makes no new revision.
	CountOnly bool
	// Certain is set if a property that pages keep stable agrees, so that there is no need to wait for the original.
	Certain bool
	// Bold is set if the page alone does not show it to be the same control, so that the heal rests on its Backing.
	Bold bool
}

const (
	// leastBoldScore is what a bold heal needs: more than a role, a tag and a heading in common.
	leastBoldScore = 6
	// leastLead is how far the winner must be ahead of the next candidate.
	leastLead = 2
)

// ranked is a candidate that may be the target.
type ranked struct {
	Heal
	// merit is the part of its score that may set it above another candidate.
	merit int
	// weak is set if it has too little in common with the target to win, though it may keep another from winning.
	weak bool
}

// ChooseHeal picks the one candidate that is clearly a missed target under another description. template is the target as the skill has it.
//
// It takes two questions in turn. Could the candidate be the target, going by what both are called and by what would catch a mistake?
// And of those that could, is one clearly the most like it?
func ChooseHeal(template *Target, task Task, backing Backing, lineup Lineup) (Heal, bool) {
	if !template.Described() || !backing.allowsRow(lineup.Row) {
		return Heal{}, false
	}
	s := healSearch{template: template, want: Values{Slots: task.Slots}.FillTarget(template), task: task, backing: backing, lineup: lineup}
	var all []ranked
	for i := range lineup.Candidates {
		if candidate, ok := s.rank(&lineup.Candidates[i]); ok {
			candidate.Index = i
			all = append(all, candidate)
		}
	}
	if s.hasTwins(all) {
		return Heal{}, false
	}
	if heal, ok := clearWinner(all); ok {
		return heal, true
	}
	// A control that has kept its name need not also beat those that have not.
	return clearWinner(slices.DeleteFunc(all, func(r ranked) bool { return r.Bold }))
}

func clearWinner(all []ranked) (Heal, bool) {
	slices.SortStableFunc(all, func(a, b ranked) int { return cmp.Compare(b.merit, a.merit) })
	if len(all) == 0 || all[0].weak {
		return Heal{}, false
	}
	isClear := len(all) == 1 || all[0].merit-all[1].merit >= leastLead
	return all[0].Heal, isClear
}

// healSearch is one look for a target's stand-in. want is the template with the task's values.
type healSearch struct {
	template, want *Target
	task           Task
	backing        Backing
	lineup         Lineup
}

// hasTwins reports whether a value picks two candidates of one name. What else tells them apart would pick the taught record, whatever the task.
func (s healSearch) hasTwins(all []ranked) bool {
	names := map[string]bool{}
	for _, r := range all {
		names[s.lineup.Candidates[r.Index].Target.Name] = true
	}
	return len(names) < len(all) && (s.want.within(InRow) || HasSlot(s.template.Name))
}

func (s healSearch) rank(candidate *Candidate) (ranked, bool) {
	have := &candidate.Target
	if have.Hints == nil || s.rulesOut(candidate) {
		return ranked{}, false
	}
	score := scoreOf(s.want, have)
	heal, reworded := s.asReworded(have)
	if !reworded && !s.mayBeRenamed(have) {
		return ranked{}, false
	}
	if !reworded || s.lineup.Row != RowAsTaught {
		heal = Heal{Bold: true}
	}
	result := ranked{Heal: heal, merit: score.identity, weak: !reworded && score.total() < leastBoldScore}
	// Position never outranks meaning. It may only choose among fields, where the contract shows which one took the value.
	if !reworded && isEntryField(s.want) {
		result.merit = score.total()
	}
	return result, true
}
