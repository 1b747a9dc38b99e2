package run

import (
	"slices"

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
	holdsSecret := slices.ContainsFunc(c.Inputs, func(in Input) bool { return secret.RedactCredentials(masker.Mask(in.Value)) != in.Value })
	return Run{Host: c.Host, Task: task, URL: address, Setup: c.Setup(), Call: c.kept(task != c.Task || holdsSecret)}
}
