package library

import (
	"cmp"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"

	"rote/internal/model/skill"
)

// Change says whether a line of a diff was kept, removed or added.
type Change string

// The changes in a diff.
const (
	Unchanged Change = "unchanged"
	Removed   Change = "removed"
	Added     Change = "added"
)

// DiffLine is one step in a diff, or one thing that a step must send or see, in plain words.
type DiffLine struct {
	Change Change `json:"change"`
	Text   string `json:"text"`
}

// Diff compares two scripts: first the inputs that have changed, then step by step. Either may be nil.
// A step is followed by what has changed in its requests and its confirmation.
func Diff(before, after *skill.Script) []DiffLine {
	was, is := *cmp.Or(before, &skill.Script{}), *cmp.Or(after, &skill.Script{})
	lines := inputChanges(was.Inputs, is.Inputs)
	was.Inputs = withLaterLabels(was.Inputs, is.Inputs)
	old, current := scriptLines(was), scriptLines(is)
	from, to := 0, 0
	keepUpTo := func(end int) {
		for ; from < end; from, to = from+1, to+1 {
			lines = append(lines, DiffLine{Unchanged, old[from].text})
			lines = append(lines, effectLines(old[from], current[to])...)
		}
	}
	for _, edit := range lcs.DiffLines(textsOf(old), textsOf(current)) {
		keepUpTo(edit.Start)
		lines = append(lines, replacedLines(old[from:edit.End], current[to:edit.ReplEnd])...)
		from, to = edit.End, edit.ReplEnd
	}
	keepUpTo(len(old))
	return lines
}

// replacedLines compares each added step that writes with the removed one in whose place it does, if there is one.
func replacedLines(removed, added []scriptLine) (lines []DiffLine) {
	var writers []scriptLine
	for _, line := range removed {
		lines = append(lines, DiffLine{Removed, line.text})
		if line.step.Effect.Wrote() {
			writers = append(writers, line)
		}
	}
	for _, line := range added {
		lines = append(lines, DiffLine{Added, line.text})
		if !line.step.Effect.Wrote() {
			continue
		}
		former := scriptLine{step: skill.Step{Effect: &skill.Effect{}}}
		if len(writers) > 0 {
			former, writers = writers[0], writers[1:]
		}
		lines = append(lines, effectLines(former, line)...)
	}
	return lines
}

func effectLines(before, after scriptLine) (lines []DiffLine) {
	for _, change := range slices.Concat(skill.RequestChanges(before.step, after.step), skill.ConfirmationChanges(before.step, after.step)) {
		removed, added := before.inputs.Labelled(change.Before), after.inputs.Labelled(change.After)
		if removed == added && change.Before != change.After { // only the slot's number has changed
			continue
		}
		if removed != "" {
			lines = append(lines, DiffLine{Removed, removed})
		}
		if added != "" {
			lines = append(lines, DiffLine{Added, added})
		}
	}
	return lines
}

// scriptLine is a step in plain words. The lines of the sign-in and the start address have no step.
type scriptLine struct {
	text   string
	step   skill.Step
	inputs skill.Inputs
}

func scriptLines(script skill.Script) (lines []scriptLine) {
	if script.SignIn != "" {
		lines = append(lines, scriptLine{text: "Use the saved sign-in “" + script.SignIn + "”"})
	}
	if script.Start != "" {
		lines = append(lines, scriptLine{text: script.Inputs.Labelled("Start at " + skill.Readable(script.Start))})
	}
	for _, step := range script.Steps {
		words := strings.Join(strings.Fields(step.String()), " ")
		lines = append(lines, scriptLine{script.Inputs.Labelled(words), step, script.Inputs})
	}
	return lines
}

func textsOf(lines []scriptLine) []string {
	texts := make([]string, len(lines))
	for i, line := range lines {
		texts[i] = line.text
	}
	return texts
}
