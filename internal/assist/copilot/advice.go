package copilot

import (
	"slices"

	"rote/internal/model/run"
)

var advice = []struct {
	reasons []run.Reason
	words   string
}{
	{[]run.Reason{run.TargetNotFound, run.TargetAmbiguous, run.TargetUnusable},
		"The page has changed since the skill was taught. If another element does the same job, make a correction with “Fix it”; otherwise coach the run."},
	{[]run.Reason{run.TargetDisabled, run.TargetCovered, run.TargetUnstable},
		"The element is there but was not ready. If the page is slow, give the step longer with “Fix it”; if it needs another step first, coach the run."},
	{[]run.Reason{run.OptionNotFound, run.TextNotFound, run.PageNotFound},
		"An option, a text or an address that the skill relies on has changed. Give the new one with “Fix it”."},
	{[]run.Reason{run.ValueNotHeld, run.DialogChanged, run.WriteNotSent, run.WriteHeld, run.EffectMissing},
		"The step no longer does what it did when it was taught. Compare the screenshot with the step’s checks, then coach the run or teach the task again."},
	{[]run.Reason{run.ValueNotOnPage, run.ValueAmbiguous, run.ValueRejected, run.SlotUnusable},
		"The fault lies with a value in the task, not with the skill. Check it against the site, and run the task with a value that fits."},
	{[]run.Reason{run.WriteRefused, run.WriteUnanswered},
		"The skill did its part, and the site refused or did not answer. Look at the record on the site."},
	{[]run.Reason{run.SiteUnreachable}, "Check that the site is up and can be reached from Rote’s machine."},
	{[]run.Reason{run.AddressRefused}, "If the site is a private one that Rote should reach, an admin can allow it in Settings, or add it to `ROTE_ALLOW_HOSTS`."},
	{[]run.Reason{run.SecretMissing, run.SecretNotAllowed, run.SignedOut, run.SignInRejected},
		"Check the named secrets, identity providers and saved sign-ins on the host’s page."},
	{[]run.Reason{run.NoSkill, run.NoAddress}, "Teach the task once, by demonstration or coaching, with the address where it starts."},
	{[]run.Reason{run.SkillQuarantined}, "The skill failed and is set aside. Correct the step that it last missed, or release it on its page."},
	{[]run.Reason{run.AgentGaveUp, run.AgentLimit, run.AgentLooping, run.NoEvidence, run.ModelFailed, run.HostRefused},
		"The agent did not get through. Word the task more exactly, or coach the run."},
}

func adviceFor(reason run.Reason) string {
	for _, entry := range advice {
		if slices.Contains(entry.reasons, reason) {
			return entry.words
		}
	}
	return "The skill is not at fault. Deal with what the message says, and run the task again."
}
