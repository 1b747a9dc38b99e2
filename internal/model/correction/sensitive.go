package correction

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"rote/internal/model/skill"
	"rote/internal/platform/secret"
)

// WithoutSensitive returns a completed fix without its sensitive literals, and a sentence that says what was left out, or "".
// clues are what else is known of the field, such as a step's Target.Clues.
func (f Fix) WithoutSensitive(clues ...string) (Fix, string) {
	var kind string
	clues = append(slices.Clone(clues), f.ElementType)
	for _, target := range []**Target{&f.OriginalTarget, &f.CorrectedTarget} {
		t := *target
		t.MapText(func(text string) string {
			if found := secret.Detect(text); found != "" {
				kind, *target = found, nil
			}
			clues = append(clues, text)
			return text
		})
	}
	for name := range f.OriginalParams {
		if name != "url" && len(skill.References(f.OriginalParams.Text(name))) > 0 {
			clues = append(clues, "secret") // what takes a secret's place is one too
		}
	}
	var dropped []string
	for _, params := range []*Params{&f.OriginalParams, &f.CorrectedParams} {
		*params = maps.Clone(*params)
		for _, name := range params.Names() {
			if found := sensitiveParam(name, params.Text(name), clues); found != "" {
				kind, dropped = found, append(dropped, params.Text(name))
				delete(*params, name)
			}
		}
	}
	if found := secret.Detect(string(f.Timing)); found != "" {
		kind, f.Timing = found, nil
	}
	if found := f.sensitiveInContract(); found != "" {
		kind, f.Fields, f.Write, f.OriginalTerms, f.CorrectedTerms = found, nil, nil, nil, nil
	}
	for _, text := range []*string{&f.Description, &f.FailureReason, &f.ElementType, &f.Action} {
		for _, value := range dropped {
			*text = strings.ReplaceAll(*text, value, secret.Hidden)
		}
		kind, *text = cmp.Or(kind, secret.Detect(*text)), secret.Redact(*text, secret.Hidden)
	}
	if kind == "" {
		return f, ""
	}
	// Without what it replaced, it would match more than it was made for.
	lostTarget := f.Type == TargetChange && (f.CorrectedTarget == nil || f.OriginalTarget == nil)
	lostFields := f.Type == ContractChange && f.Fields == nil
	if len(dropped) > 0 || lostTarget || lostFields {
		f.Type = Other
	}
	return f, "The correction held " + kind + ", which was not stored. A named secret, such as {{secret:password}}, can stand in its place."
}

func sensitiveParam(name, text string, clues []string) string {
	literal := skill.Values{Slots: make([]string, 100), Secret: func(skill.Reference) string { return "" }}.Fill(text)
	switch {
	case strings.TrimSpace(literal) == "":
		return ""
	case name == "url":
		return secret.DetectInURL(literal)
	case secret.PasswordLike(name) && name != "key", !slices.Contains(neverTyped, name) && secret.SensitiveField(literal, clues...),
		strings.ContainsAny(literal[:1], "{[") && secret.PasswordLike(literal):
		return "what was typed into a password-like field"
	}
	return secret.Detect(literal)
}

var neverTyped = []string{"key", "checked", "direction", "amount", "dialog"}
