package copilot

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/aymanbagabas/go-udiff"

	"rote/internal/format/tracker"
	"rote/internal/model/assistant"
	"rote/internal/model/chat"
)

// What each part of a prompt is worth to an answer. Within a kind, worth falls with age or rank.
const (
	worthFailedLog = 1000
	worthRun       = 990
	worthState     = 980
	worthNearTurn  = 970
	worthChanged   = 900
	worthExchange  = 890
	worthSource    = 880
	worthFile      = 870
	worthLog       = 800
	worthFileList  = 790
	worthOlder     = 760
)

// Pieces past these would never fit, so they are counted and not prepared.
const (
	maxTurns       = 400
	maxFiles       = 40
	maxListedFiles = 300
)

const (
	turnNoun = "conversation turn"
	fileNoun = "file"
)

func historyPieces(history []chat.SentMessage) []*piece {
	pieces := make([]*piece, len(history))
	for i, m := range slices.Backward(history) {
		age := len(history) - 1 - i
		pieces[i] = &piece{noun: "earlier message", Text: m.Content, worth: worthOlder - 10*age, shorten: ends}
		if age < 2 {
			pieces[i].worth = worthExchange - age
		}
		if age > 0 {
			pieces[i].needs = pieces[i+1]
		}
	}
	return pieces
}

func (t *turn) sourcePieces() (pieces []*piece) {
	for rank, result := range t.found {
		pieces = append(pieces, &piece{noun: "source", Name: titleOfSource(result), Remark: result.URL, Text: result.Content, worth: worthSource - 30*rank, shorten: ends})
	}
	return pieces
}

// tickedTurns lists the ids of the turns that hold an attached event.
func (t *turn) tickedTurns(turns []tracker.Turn) (ids []int) {
	for _, attachment := range t.attachments {
		if at := attachment.Position; at != nil {
			index, _ := slices.BinarySearchFunc(turns, *at, func(turn tracker.Turn, seq int) int { return turn.Last - seq })
			ids = append(ids, index+1)
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// turnPieces values a turn by its nearness to a ticked one, or else to the end.
func turnPieces(turns []tracker.Turn, ticked []int) (pieces []*piece, unoffered int) {
	for _, turn := range turns {
		distance := len(turns) - turn.ID + 2*min(len(ticked), 1)
		for _, id := range ticked {
			distance = min(distance, max(id-turn.ID, 2*(turn.ID-id))) // a cause comes before
		}
		if distance > maxTurns {
			unoffered++
			continue
		}
		worth := worthNearTurn - 15*min(distance, 12) - distance
		pieces = append(pieces, &piece{noun: turnNoun, Text: asJSON(turn), worth: worth, shorten: ends})
	}
	return pieces, unoffered
}

func (t *turn) statePieces() []*piece {
	log := t.subject.log
	pieces := []*piece{{noun: "the current state", Text: asJSON(log.State()), worth: worthState, shorten: ends}}
	if seq := t.lastTicked(); seq > 0 && seq < len(log.Entries) && !log.IsRun {
		pieces = append(pieces, &piece{noun: "the state at the attached events", Text: asJSON(log.UpTo(seq).State()), worth: worthState + 1, shorten: ends})
	}
	return pieces
}

func (t *turn) runPieces() ([]*piece, error) {
	if t.report == nil {
		return nil, nil
	}
	text, err := render("run.tmpl", t.report)
	return []*piece{{noun: "the run’s outcome", Text: t.exchange.Mask(text), worth: worthRun, shorten: ends, share: 0.4}}, err
}

func (t *turn) logPieces() (pieces []*piece) {
	if t.internal() {
		log := t.attachments[0]
		return []*piece{{noun: "log", Name: log.Label, Text: log.Content, worth: worthFailedLog, shorten: logExcerpt, share: 0.4}}
	}
	for age, log := range t.logs {
		added := "added " + log.CreatedAt.UTC().Format(time.DateTime) + " UTC"
		pieces = append(pieces, &piece{noun: "log", Name: log.Name, origin: chat.Origin{Kind: chat.OriginLog, ID: log.ID}, Remark: added, Text: log.Content, worth: worthLog - 150*age, shorten: logExcerpt})
	}
	return pieces
}

func originOf(file assistant.File) chat.Origin {
	return chat.Origin{Kind: chat.OriginFile, ID: file.Path}
}

// modifiedPieces shows each file as it is now, and before that what changed in it.
func (t *turn) modifiedPieces(f focus) (pieces []*piece) {
	for rank, file := range f.rank(t.modified) {
		worth := worthChanged - 4*rank
		if file.Previous != "" {
			diff := udiff.Unified("before", "now", file.Previous, file.Content)
			pieces = append(pieces, &piece{noun: "diff", Name: file.Path, origin: originOf(file), Remark: string(file.Change) + ": the diff", Text: diff, worth: worth + 20, shorten: f.excerpt})
		}
		if !isRemoved(file) {
			remark := strings.TrimPrefix(string(file.Change)+": as it is now", ": ")
			pieces = append(pieces, &piece{noun: "modified file", Name: file.Path, origin: originOf(file), Remark: remark, Text: file.Content, worth: worth, shorten: f.excerpt})
		}
	}
	return pieces
}

// filePieces leaves out the files that the prompt has elsewhere. An internal request gets only those that hold what its errors name.
func (t *turn) filePieces(f focus) (pieces []*piece, unoffered int) {
	files := slices.DeleteFunc(slices.Clone(t.files), func(file assistant.File) bool {
		return slices.ContainsFunc(t.modified, func(m assistant.File) bool { return m.Path == file.Path }) ||
			strings.TrimSpace(file.Content) == "" || t.internal() && f.score(file) < directWeight
	})
	for rank, file := range f.rank(files)[:min(len(files), maxFiles)] {
		pieces = append(pieces, &piece{noun: fileNoun, Name: file.Path, origin: originOf(file), Text: file.Content, worth: worthFile - 25*rank, shorten: f.excerpt})
	}
	return pieces, len(files) - len(pieces)
}

func (t *turn) fileListPieces() []*piece {
	if len(t.files) == 0 {
		return nil
	}
	var list strings.Builder
	for _, file := range t.files[:min(len(t.files), maxListedFiles)] {
		list.WriteString(file.Path + "\n")
	}
	if more := len(t.files) - maxListedFiles; more > 0 {
		fmt.Fprintf(&list, "and %d more\n", more)
	}
	return []*piece{{noun: "the list of files", Text: list.String(), worth: worthFileList, shorten: ends}}
}
