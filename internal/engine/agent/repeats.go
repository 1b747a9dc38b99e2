package agent

import (
	"crypto/sha256"
	"regexp"
	"strconv"
	"strings"

	"rote/internal/model/run"
	"rote/internal/platform/llm"
)

// The same calls on the same page get a warning the second time, and end the run the fourth.
const (
	warnAfter = 2
	stopAfter = 4
)

var (
	refPattern = regexp.MustCompile(`\[(e\d+)\] ([^\n]*)`)
	// clockOrDuration is what differs on each load of the same page: a clock, or the time that the page took.
	clockOrDuration = regexp.MustCompile(`\b\d+:\d\d:\d\d\b|\b[\d.]+ ?ms\b`)
)

// repeatCounter counts how often the model has answered the same page in the same way.
type repeatCounter map[[sha256.Size]byte]int

// count returns advice for a model that repeats itself or calls no tool, and a failure once it has not listened.
func (c repeatCounter) count(page string, calls []llm.ToolCall) (advice string, err error) {
	key := turnHash(page, calls)
	c[key]++
	switch {
	case c[key] >= stopAfter:
		return "", run.Fail(run.AgentLooping, "The agent kept doing the same thing on the same page.").Advise("Reword the task, or teach it by pointing or with a demonstration.")
	case len(calls) == 0:
		return "Answer with a tool call. If you are done or stuck, call finish.", nil
	case c[key] >= warnAfter:
		return "You have done exactly this on this page before, and it led nowhere. Try another way, or finish with success false.", nil
	}
	return "", nil
}

// turnHash is equal for the same calls on the same page.
// A page that is loaded again has new refs, so each ref is replaced by its place on the page.
func turnHash(page string, calls []llm.ToolCall) [sha256.Size]byte {
	var places []string
	for i, match := range refPattern.FindAllStringSubmatch(page, -1) {
		places = append(places, `"`+match[1]+`"`, strconv.Itoa(i))
	}
	refsToPlaces := strings.NewReplacer(places...)
	turn := clockOrDuration.ReplaceAllString(refPattern.ReplaceAllString(page, "$2"), "")
	for _, call := range calls {
		turn += "\n" + call.Name + refsToPlaces.Replace(call.Arguments)
	}
	return sha256.Sum256([]byte(turn))
}
