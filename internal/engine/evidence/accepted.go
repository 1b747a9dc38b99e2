package evidence

import (
	"slices"

	"rote/internal/engine/observed"
	"rote/internal/engine/wait"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
)

// learnAnswers notes how the site answered each write that a replay must send.
func (j Judge) learnAnswers(step *observed.Step, activity observed.Activity) {
	for _, c := range j.Sorter.Classify(step, activity) {
		if c.Class != skill.ClassWrite {
			continue
		}
		learned, answer := j.LearnRequest(step, c, nil), j.answerTo(step, c.Request)
		for i, write := range step.Seen.Writes {
			if write.Required() && write.SameAsLearned(learned) {
				step.Seen.Writes[i].Answer = commonAnswer(write.Answer, answer)
			}
		}
	}
}

func (j Judge) answerTo(step *observed.Step, r observed.Request) *skill.Answer {
	form, _ := formOf(r.Answer)
	return &skill.Answer{Redirected: r.Redirected, Status: r.Status, Body: form, Indicators: j.bodyOf(step, r).indicators()}
}

// commonAnswer returns what two answers to one call have in common. The first may be nil.
func commonAnswer(first, second *skill.Answer) *skill.Answer {
	if first == nil {
		return second
	}
	common := skill.Answer{Redirected: first.Redirected && second.Redirected, Status: max(first.Status, second.Status)}
	if first.Body != second.Body {
		return &common
	}
	common.Body = first.Body
	for _, indicator := range slices.Concat(first.Indicators, second.Indicators) {
		if !slices.Contains(first.Indicators, indicator) || !slices.Contains(second.Indicators, indicator) {
			indicator = skill.Indicator{Field: indicator.Field, Holds: skill.HoldsAnything}
		}
		if !slices.Contains(common.Indicators, indicator) {
			common.Indicators = append(common.Indicators, indicator)
		}
	}
	return &common
}

// checkAccepted checks that the site has answered a step's writes as it did in teaching. They have all had a 2xx or a redirect.
func (j Judge) checkAccepted(step *observed.Step, seen *Observation, sent []observed.Request) error {
	for _, r := range sent {
		at := slices.IndexFunc(step.Learned.Writes, func(w skill.Write) bool { return w.Required() && j.Sorter.Matches(step, w, r) })
		var taught *skill.Answer
		if at >= 0 && !step.Corrected {
			taught = step.Learned.Writes[at].Answer
		}
		if taught != nil {
			if err := j.checkAnswer(step, seen, taught, r); err != nil {
				return err
			}
		}
		if failure := refusedByProtocol(r); failure != nil && !taughtToRefuse(taught) {
			return Unexplained{failure}
		}
	}
	return nil
}

// taughtToRefuse reports whether a teacher has vouched for an answer that has errors or a false flag.
func taughtToRefuse(taught *skill.Answer) bool {
	return taught != nil && slices.ContainsFunc(taught.Indicators, func(indicator skill.Indicator) bool {
		return indicator.Value == "false" || indicator.Holds == skill.HoldsRecord && indicator.Field == "errors[]"
	})
}

func refusedByProtocol(r observed.Request) *run.Failure {
	_, fields := formOf(r.Answer)
	if words, refused := refusesByProtocol(r.Request, fields); refused {
		return run.Fail(run.WriteRefused, "The site answered %s with “%s”.", r.Words(), words)
	}
	return nil
}

func (j Judge) checkAnswer(step *observed.Step, seen *Observation, taught *skill.Answer, r observed.Request) error {
	// A script follows a redirect without noticing it, so a page that confirms in words has the last one.
	pageDecides := r.Kind != observed.Document && step.Learned.Signs != nil && hasMessage(step.Learned.Signs.All)
	switch {
	case taught.Redirected && !r.Redirected && !pageDecides:
		return Unexplained{run.Fail(run.WriteRefused, "The site answered %s without the redirect that it gave when it was taught.", r.Words())}
	case !taught.Redirected && r.Redirected && r.Kind == observed.Data && !pageDecides && !isData(r.Answer):
		return Unexplained{run.Fail(run.WriteRefused, "The site sent %s on to another page, which it did not when it was taught.", r.Words())}
	case r.Status == statusAccepted && taught.Status != statusAccepted:
		return Unexplained{run.Fail(run.WriteUnanswered, "The site answered %s with 202, so it has only queued what it did at once when it was taught.", r.Words())}
	case r.Kind == observed.Socket && taught.Body != "" && r.Answer == nil:
		return wait.For(say.Textf("the site to answer %s", r.Words()), run.WriteUnanswered, "The site did not answer %s in time.", r.Words())
	case seen.Healed && (r.Status != taught.Status || r.Redirected != taught.Redirected):
		return Unexplained{run.Fail(run.EffectMissing, "After a heal, the site answered %s in another way than when it was taught.", r.Words())}
	}
	result := j.compareBody(step, taught, r)
	if result.verdict == unusual || r.Status != taught.Status || r.Redirected != taught.Redirected {
		seen.Watch.doubt(seen.Elapsed)
	}
	if failure := result.failure(r); failure != nil {
		return Unexplained{failure}
	}
	return nil
}

func isData(answer *observed.Answer) bool { return answer != nil && len(answer.Fields) > 0 }

func (j Judge) compareBody(step *observed.Step, taught *skill.Answer, r observed.Request) comparison {
	switch form, _ := formOf(r.Answer); {
	case taught.Body == "", form == skill.BodyOfMarkup && taught.Body == form:
		return comparison{}
	case form == skill.BodyOfFields:
		return j.bodyOf(step, r).against(taught.Indicators)
	case form == skill.BodyOfMarkup && slices.ContainsFunc(taught.Indicators, isNeeded):
		return comparison{verdict: refuses} // such as a page to sign in on, in place of data
	}
	return comparison{verdict: unusual}
}

// failure returns nil for an answer that the page may still decide on.
func (c comparison) failure(r observed.Request) *run.Failure {
	if c.verdict < differs {
		return nil
	}
	fact := say.Textf("The site answered %s with “%s”, unlike when it was taught.", r.Words(), c.words())
	if len(c.fields) == 0 {
		fact = say.Textf("The site's answer to %s lacks what it had when it was taught.", r.Words())
	}
	if c.verdict == refuses {
		return run.Fail(run.WriteRefused, "%s", fact)
	}
	return run.Fail(run.EffectMissing, "%s", fact).Advise(run.TeachAgain)
}
