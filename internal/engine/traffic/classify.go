package traffic

import (
	"slices"
	"strings"

	"rote/internal/engine/contract"
	"rote/internal/engine/observed"
	"rote/internal/model/skill"
)

// claim is how good a reason there is to take a request for its step's work. The requests with the best claim are its writes.
type claim int

const (
	noClaim claim = iota
	// doubtful is a timer's request, a beacon or the like, where the step has a result that nothing else accounts for.
	doubtful
	// elsewhere is a request to another site with what was entered.
	elsewhere
	// prompt is a request that the step plainly set off, although it carries nothing of the task.
	prompt
	namesRecord
	carriesEntry
)

// byWhatTheyDo classes the requests of a step that has not been learned. It leaves out those that only read.
func (s *Sorter) byWhatTheyDo(scene contract.Scene, step *observed.Step, activity observed.Activity) []Classed {
	sent := slices.DeleteFunc(slices.Clone(activity.Requests), func(r observed.Request) bool { return r.Held || r.OnlyReads() })
	claims, unprompted, best := make([]claim, len(sent)), s.unprompted(scene, sent), noClaim
	for i, r := range sent {
		claims[i] = claimOf(step, activity, r, s.factsOf(scene, r).carries, unprompted[i])
		if r.FromTimer && r.Kind == observed.Data && claims[i] == carriesEntry && followsAnother(r, sent[:i], claims, carriesEntry) && !sameCall(r, sent[:i]) {
			claims[i] = noClaim // the work is done, and the page notes what it now shows
		}
		best = max(best, claims[i])
	}
	var classed []Classed
	if link, found := s.linkWrite(scene, step, activity); found && best < namesRecord {
		classed, best = []Classed{{Request: link, Class: skill.ClassWrite}}, namesRecord
	}
	for i, r := range sent {
		known := s.factsOf(scene, r)
		c := Classed{Request: r, Class: skill.ClassHousekeeping}
		switch {
		case claims[i] == best && best != noClaim, mayBeMoreWork(r, claims[i]) && (followsAnother(r, sent, claims, best) || leadsToPage(r, sent)):
			c.Class = skill.ClassWrite
		case mayBeDraft(step, activity, r, known.carries) && (!unprompted[i] || known.carries == contract.Entered && best < carriesEntry):
			c.Class, c.Varies = skill.ClassDraft, true
		}
		classed = append(classed, c)
	}
	return classed
}

// unprompted says of each request whether the page sends it by itself.
func (s *Sorter) unprompted(scene contract.Scene, sent []observed.Request) []bool {
	repeats, byClock := map[string]int{}, map[string]bool{}
	for _, r := range sent {
		known := s.factsOf(scene, r)
		repeats[known.signature]++
		// A call that a timer also makes with nothing of the task is the page's own, such as one that saves its layout.
		byClock[known.signature] = byClock[known.signature] || r.FromTimer && known.carries == contract.Nothing
	}
	unprompted := make([]bool, len(sent))
	for i, r := range sent {
		signature := s.factsOf(scene, r).signature
		unprompted[i] = s.background[signature] || (r.Polling || byClock[signature]) && repeats[signature] > 1
	}
	return unprompted
}

func claimOf(step *observed.Step, activity observed.Activity, r observed.Request, carries contract.Carried, unprompted bool) claim {
	atSite := AtSite(step, r)
	switch {
	case step.OpensRun() || !step.Has(skill.MayWrite):
		return noClaim
	case r.LoadsPage(), r.Kind == observed.Document && (atSite || carries > contract.Nothing) && !byNextPage(activity, r):
		return carriesEntry
	case byNextPage(activity, r) && carries == contract.Entered && atSite && r.Kind == observed.Data && step.Confirmed && !unprompted:
		return doubtful // the form only led to a page, which does the work as it loads
	case byNextPage(activity, r), r.Abandoned() && r.Kind == observed.Data:
		return noClaim
	case unprompted, r.Kind == observed.Beacon:
	case carries == contract.Entered && atSite:
		return carriesEntry
	case carries == contract.Entered && (step.Has(skill.Submits) || step.Final()):
		return elsewhere
	case !atSite, r.FromTimer && r.Kind != observed.Socket, step.Has(skill.Types):
	case carries == contract.RecordID:
		return namesRecord
	case r.Kind != observed.Socket:
		return prompt
	}
	if accountsForResult(step, activity, r, carries, unprompted) {
		return doubtful
	}
	return noClaim
}

// accountsForResult reports whether a request that looks like the page's own business may be what a step was for.
func accountsForResult(step *observed.Step, activity observed.Activity, r observed.Request, carries contract.Carried, unprompted bool) bool {
	switch {
	case carries == contract.Entered:
		return step.Confirmed || step.Final()
	case step.Has(skill.Types) || activity.Navigated:
		return false
	case r.Kind == observed.Socket && !unprompted && !r.FromTimer && step.SubmitsLast():
		return true
	case unprompted, r.Kind == observed.Socket, r.Kind == observed.Beacon && carries == contract.Nothing:
		return step.Confirmed && !r.Polling
	}
	// A page that hung had no chance to show anything.
	return step.Confirmed || step.Hung || step.Final() && (AtSite(step, r) || carries == contract.RecordID)
}

// byNextPage reports whether a request came from the page that a step led to, which sends it with no step at all.
func byNextPage(activity observed.Activity, r observed.Request) bool {
	return activity.NavigatedAt != 0 && r.At > activity.NavigatedAt
}

func sameCall(r observed.Request, earlier []observed.Request) bool {
	return slices.ContainsFunc(earlier, func(other observed.Request) bool {
		return other.URL == r.URL && other.Method == r.Method && !other.FromTimer
	})
}

// mayBeMoreWork leaves out a request that only fetches a list again, and one with nothing of the task that gets no answer to speak of.
func mayBeMoreWork(r observed.Request, c claim) bool {
	const noContent = 204
	saysNothing := r.Status == noContent || r.Answer != nil && strings.HasSuffix(r.Answer.MediaType, "json") && !slices.ContainsFunc(r.Answer.Fields, hasValue)
	return !IsList(r.Answer) && (c == namesRecord || c == prompt && !saysNothing)
}

func hasValue(field skill.Pair) bool {
	return field.Value != ""
}

// leadsToPage reports whether a form was posted only after a request's answer, as it is where a script saves and then has the page move on.
func leadsToPage(r observed.Request, sent []observed.Request) bool {
	return r.AnsweredAt != 0 && slices.ContainsFunc(sent, func(later observed.Request) bool { return later.LoadsPage() && later.At > r.AnsweredAt })
}

// followsAnother reports whether a request waited for the answer to one of the step's writes, as the second half of a piece of work does.
func followsAnother(r observed.Request, sent []observed.Request, claims []claim, best claim) bool {
	for i, earlier := range sent {
		if claims[i] == best && earlier.AnsweredAt != 0 && earlier.AnsweredAt < r.At {
			return true
		}
	}
	return false
}

// mayBeDraft reports whether a request that is not a step's work may nevertheless change something of the task's.
func mayBeDraft(step *observed.Step, activity observed.Activity, r observed.Request, carries contract.Carried) bool {
	isSteps := !step.OpensRun() && step.Has(skill.MayWrite) && !byNextPage(activity, r)
	return isSteps && carries > contract.Nothing && AtSite(step, r) && r.Kind != observed.Beacon && (carries == contract.Entered || !r.Polling)
}
