package library

import (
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

// Diff compares two scripts step by step. Either may be nil. A step is followed by what has changed in its requests and its confirmation.
func Diff(before, after *skill.Script) []DiffLine {
	old, current := scriptLines(before), scriptLines(after)
	var lines []DiffLine
	from, to := 0, 0
	keepUpTo := func(end int) {
		for ; from < end; from, to = from+1, to+1 {
			lines = append(lines, DiffLine{Unchanged, old[from].text})
			lines = append(lines, effectLines(old[from].step, current[to].step)...)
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
	var writers []skill.Step
	for _, line := range removed {
		lines = append(lines, DiffLine{Removed, line.text})
		if line.step.Effect.Wrote() {
			writers = append(writers, line.step)
		}
	}
	for _, line := range added {
		lines = append(lines, DiffLine{Added, line.text})
		if !line.step.Effect.Wrote() {
			continue
		}
		former := skill.Step{Effect: &skill.Effect{}}
		if len(writers) > 0 {
			former, writers = writers[0], writers[1:]
		}
		lines = append(lines, effectLines(former, line.step)...)
	}
	return lines
}

func effectLines(before, after skill.Step) (lines []DiffLine) {
	for _, change := range slices.Concat(skill.RequestChanges(before, after), skill.ConfirmationChanges(before, after)) {
		if change.Before != "" {
			lines = append(lines, DiffLine{Removed, change.Before})
		}
		if change.After != "" {
			lines = append(lines, DiffLine{Added, change.After})
		}
	}
	return lines
}

// scriptLine is a step in plain words. The lines of the sign-in and the start address have no step.
type scriptLine struct {
	text string
	step skill.Step
}

func scriptLines(script *skill.Script) []scriptLine {
	if script == nil {
		return nil
	}
	var lines []scriptLine
	if script.SignIn != "" {
		lines = append(lines, scriptLine{text: "Use the saved sign-in “" + script.SignIn + "”"})
	}
	if script.Start != "" {
		lines = append(lines, scriptLine{text: "Start at " + skill.Readable(script.Start)})
	}
	for _, step := range script.Steps {
		lines = append(lines, scriptLine{strings.Join(strings.Fields(step.String()), " "), step})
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
