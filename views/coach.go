package views

import (
	"fmt"
	"slices"

	"github.com/a-h/templ"

	"rote/internal/model/run"
	"rote/internal/model/skill"
)

// CoachData is a run with what it shows to a person. The scene is zero until the run first waits.
type CoachData struct {
	Run run.Run
	run.ShownScene
	// NoWorker is set if the run is queued and no process takes runs.
	NoWorker bool
	// Refusal says why the move that led to this page did nothing.
	Refusal string
}

// Coach is the live page beside the steps so far.
func Coach(d CoachData) Page { return Page{Title: "Coach", Section: SectionRuns, Body: coachPage(d)} }

// CoachPath is the address of a run's live page.
func CoachPath(runID string) string { return RunPath(runID) + "/coach" }

// CoachPart is a part of the live page that a stream replaces whenever its state changes.
type CoachPart struct {
	Event, State string
	// PerTurn is set for a part that holds what a person types, and so changes only with the turn.
	PerTurn bool
	Body    templ.Component
}

// CoachParts lists the parts of the live page. The status comes last, since it invites the next move.
func CoachParts(d CoachData) []CoachPart {
	turn := fmt.Sprint(d.Turn)
	return []CoachPart{
		{"picture", fmt.Sprint(d.Pictures), false, templ.Raw(d.picturePath())},
		{"mark", fmt.Sprint(d.Box), false, coachMark(d.Box)},
		{"tools", turn, true, coachTools(d)},
		{"entry", turn, true, coachEntry(d)},
		{"panel", turn, true, coachPanel(d)},
		{"search", turn, true, coachSearch(d)},
		{"elements", fmt.Sprint(d.Elements), false, coachElements(d)},
		{"status", fmt.Sprint(d.Open, d.Turn, d.Address, d.Run.Status, d.NoWorker), false, coachStatus(d)},
	}
}

func (d CoachData) picturePath() string {
	if d.Pictures == 0 {
		return ""
	}
	return fmt.Sprintf("%s/picture?n=%d", CoachPath(d.Run.ID), d.Pictures)
}

func (d CoachData) movesPath() string { return CoachPath(d.Run.ID) + "/moves" }

func (d CoachData) offers(kind run.MoveKind) bool { return slices.Contains(d.Moves, kind) }

func (d CoachData) teaching() bool { return d.Need == run.NeedsTeaching }

// tools lists what pointing can mean in this turn. The first is the default.
func (d CoachData) tools() []option {
	if !d.teaching() {
		return []option{{"", "Correct the target"}, {string(run.ToAim), "Move the click point"}}
	}
	tools := []option{{"", "Use"}}
	for _, spec := range skill.Actions(skill.Expect, skill.Read) {
		if spec.CoachLabel != "" {
			tools = append(tools, option{string(spec.Action), spec.CoachLabel})
		}
	}
	return tools
}

var coachTitles = map[run.Need]string{
	run.NeedsTeaching: "Teach the task", run.NeedsReview: "Next step", run.NeedsHelp: "The run has stopped",
	run.NeedsConsent: "Approve this write?", run.NeedsValue: "The run needs a value",
}

var coachKeys = []option{
	{"Enter", "Enter"}, {"Escape", "Escape"}, {"Tab", "Tab"}, {"Space", "Space"}, {"ArrowDown", "Down"}, {"ArrowUp", "Up"}, {"Backspace", "Backspace"},
}

func shareOf(fraction float64) string { return fmt.Sprintf("%.2f%%", 100*fraction) }
