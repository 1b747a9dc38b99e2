package views

import (
	"regexp"
	"strings"

	"rote/internal/model/run"
)

var reasonWords = map[run.Reason]string{
	run.TargetNotFound:   "The target is not on the page",
	run.TargetAmbiguous:  "More than one element matches",
	run.TargetDisabled:   "The target is disabled",
	run.TargetCovered:    "The target is covered",
	run.TargetUnstable:   "The target keeps moving",
	run.TargetUnusable:   "The target cannot be used",
	run.OptionNotFound:   "The option is not in the list",
	run.ValueNotHeld:     "The field did not keep the value",
	run.DialogChanged:    "The dialog has changed",
	run.WriteNotSent:     "The write was not sent",
	run.WriteHeld:        "A different write was held back",
	run.EffectMissing:    "The step did not have its effect",
	run.TextNotFound:     "The text did not appear",
	run.PageNotFound:     "The page is gone",
	run.ValueNotOnPage:   "The value is not on the page",
	run.ValueRejected:    "The site rejected the value",
	run.ValueAmbiguous:   "The value names several things",
	run.WriteRefused:     "The site refused the write",
	run.WriteUnanswered:  "The write may have landed",
	run.SiteUnreachable:  "The site cannot be reached",
	run.AddressRefused:   "The address is not allowed",
	run.SecretMissing:    "A secret is missing",
	run.SecretNotAllowed: "The secret is not for this host",
	run.FileMissing:      "A file is missing",
	run.TooLarge:         "Something is too large",
	run.SignedOut:        "The site asks to sign in",
	run.SignInRejected:   "The site rejected the sign-in",
	run.BrowserCrashed:   "The browser crashed",
	run.WasCancelled:     "The run was cancelled",
	run.WasInterrupted:   "The run was interrupted",
	run.TimedOut:         "The run took too long",
	run.Internal:         "Rote met an internal error",
	run.Rehearsed:        "The rehearsal stopped before the first write",
	run.NoCoach:          "No coach came in time",
	run.Declined:         "The coach declined the write",
	run.NoSkill:          "There is no skill for this task",
	run.SkillQuarantined: "The skill is in quarantine",
	run.SlotUnusable:     "A slot cannot be used",
	run.NoAddress:        "There is no address to start at",
	run.ModelFailed:      "The model did not answer",
	run.AgentGaveUp:      "The agent gave up",
	run.AgentLimit:       "The agent reached a limit",
	run.AgentLooping:     "The agent was going in circles",
	run.NoEvidence:       "The page shows no evidence of success",
	run.HostRefused:      "The host is not allowed for this run",
}

func reasonTitle(reason run.Reason) string {
	if words, ok := reasonWords[reason]; ok {
		return words
	}
	return capital(strings.ReplaceAll(string(reason), "_", " "))
}

var reasonCode = regexp.MustCompile(`\([a-z_]+\)`)

// reasonsInWords spells out a reason's code, which a skill's events keep in brackets.
func reasonsInWords(text string) string {
	return reasonCode.ReplaceAllStringFunc(text, func(code string) string {
		if words, ok := reasonWords[run.Reason(strings.Trim(code, "()"))]; ok {
			return "(" + strings.ToLower(words) + ")"
		}
		return code
	})
}
