package run

import (
	"slices"
	"strings"

	"rote/internal/model/skill"
	"rote/internal/platform/secret"
)

// Masker returns one that hides the call's own secrets and passwords.
func (c Call) Masker() *secret.Masker {
	masker := &secret.Masker{}
	MaskSecrets(masker, c.Secrets)
	MaskPasswords(masker, c.Passwords)
	return masker
}

// MaskSecrets has each named secret shown as a reference to it.
func MaskSecrets(masker *secret.Masker, secrets map[string]string) {
	for name, value := range secrets {
		masker.Add(value, skill.Reference{Name: name}.String())
	}
}

// MaskPasswords hides secrets that have no name.
func MaskPasswords(masker *secret.Masker, passwords []string) {
	for _, password := range passwords {
		masker.Add(password, secret.Hidden)
	}
}

// TypedPasswords lists what steps would type into password-like fields, whether or not the run gets that far.
func TypedPasswords(steps []skill.Step, task skill.Task) (passwords []string) {
	for _, step := range steps {
		if step.TypesSecret() && len(step.References()) == 0 {
			passwords = append(passwords, skill.Values{Slots: task.Slots}.Fill(task.Inputs.ToSlots(step.Value)))
		}
	}
	return passwords
}

// ShownRun returns a run that has what people may see of the call.
func (c Call) ShownRun(masker *secret.Masker) Run {
	// Known secrets go first, since whatever cuts a part out of one leaves the rest unrecognisable.
	task := secret.RedactCredentials(masker.Mask(c.Task))
	address := secret.RedactCredentials(skill.CleanURL(masker.Mask(c.URL)))
	holdsSecret := slices.ContainsFunc(c.Inputs, func(in Input) bool {
		// A call by task may find no skill, and then only its name says that a value is a password.
		isPassword := c.SkillID == "" && secret.PasswordLike(in.Name)
		return isPassword || secret.RedactCredentials(masker.Mask(in.Value)) != in.Value
	})
	return Run{Host: c.Host, Task: task, URL: address, Setup: c.Setup(), Call: c.kept(task != c.Task || holdsSecret)}
}

// KeepValues notes what filled the slots of a run's skill, where its task has them in another order or without quotes.
// Of a task that held a secret, it keeps no more than the task still shows.
func (r *Run) KeepValues(slots []string, masker *secret.Masker) {
	shown := make([]string, len(slots))
	for slot, value := range slots {
		if shown[slot] = masker.Mask(value); r.Call.Masked && !strings.Contains(r.Task, shown[slot]) {
			shown[slot] = secret.Hidden
		}
	}
	if !slices.Equal(shown, r.Values()) {
		r.Slots = shown
	}
}
