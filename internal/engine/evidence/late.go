package evidence

import (
	"slices"

	"rote/internal/engine/observed"
	"rote/internal/engine/wait"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

// polls returns the requests with which a page has kept asking since a write, in their order.
func (j Judge) polls(activity observed.Activity, own []observed.Request) []observed.Request {
	if len(own) == 0 {
		return nil
	}
	later := slices.DeleteFunc(slices.Clone(activity.Requests), func(r observed.Request) bool {
		return r.At <= own[0].At || r.Kind != observed.Data || r.Among(own) || j.Sorter.IsBackground(r)
	})
	repeats := map[string]int{}
	for _, r := range later {
		repeats[r.URL]++
	}
	queued := slices.ContainsFunc(own, isQueued)
	return slices.DeleteFunc(later, func(r observed.Request) bool { return !queued && !r.Polling && repeats[r.URL] < 2 })
}

func isQueued(r observed.Request) bool { return r.Status == statusAccepted }

// learnLate notes that a write's result came late, and the answer with which the page's polling ended.
func (j Judge) learnLate(step *observed.Step, lesson Lesson, own []observed.Request) {
	signs, polls := step.Seen.Signs, j.polls(lesson.Activity, own)
	endedInResult := len(polls) > 0 && !lesson.End.outOfTime
	signs.Late = endedInResult || slices.ContainsFunc(own, isQueued) || lesson.End.reloaded
	if !endedInResult {
		return
	}
	// The page may fetch other things once it has the result, so the poll is what it asked first.
	path := j.Blanker.Path(polls[0].URL, step.From)
	polls = j.pollsOf(step, path, polls)
	first, last := j.answerTo(step, polls[0]), j.answerTo(step, polls[len(polls)-1])
	showsProgress := len(polls) == 1 || !slices.Equal(first.Indicators, last.Indicators)
	if last.Body == skill.BodyOfFields && showsProgress && len(polls[0].Body) == 0 {
		signs.Poll, signs.Result = &path, last
	}
}

func (j Judge) pollsOf(step *observed.Step, path skill.Path, requests []observed.Request) []observed.Request {
	return slices.DeleteFunc(slices.Clone(requests), func(r observed.Request) bool {
		return r.Kind != observed.Data || !path.Matches(j.Blanker.Fold(r.URL), j.Blanker.Fold(step.From))
	})
}

// awaitResult waits for the page's polling to end in the answer that it did in teaching.
func (j Judge) awaitResult(step *observed.Step, seen *Observation, sent []observed.Request) error {
	signs := step.Learned.Signs
	if signs == nil || signs.Poll == nil || signs.Result == nil || len(sent) == 0 || step.Corrected {
		return nil
	}
	if !seen.AnswersRead {
		return NeedsAnswers
	}
	polls := slices.DeleteFunc(j.pollsOf(step, *signs.Poll, seen.Activity.Requests), func(r observed.Request) bool { return r.At <= sent[0].At || !r.Ended })
	stillAsking := run.Fail(run.WriteUnanswered, "The site took the write, and had not given its result in time.")
	failure := stillAsking
	if len(polls) > 0 {
		last := polls[len(polls)-1]
		// An answer that went with its page cannot be read, and the page that it led to decides.
		if failure = j.compareBody(step, signs.Result, last).failure(last); failure == nil {
			return nil
		}
	} else if seen.Last && hasMessage(signs.All) {
		return nil // the site may have had the result at once
	}
	polled := len(polls) > seen.Watch.polls
	seen.Watch.polls = len(polls)
	if seen.Last && !polled && !seen.Loading {
		return Unexplained{failure}
	}
	return &wait.Pending{What: say.Textf("the result"), Otherwise: stillAsking, OnSite: polled || seen.Loading}
}
