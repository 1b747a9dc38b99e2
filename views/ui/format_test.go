package ui

import (
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"rote/internal/model/run"
)

func TestWordsForPeople(t *testing.T) {
	now := time.Date(2026, 3, 20, 12, 0, 0, 0, time.UTC)
	for _, c := range [][2]string{
		{Duration(-1500), "−1.5 s"},
		{Duration(999), "999 ms"},
		{Duration(59_999), "59.9 s"},
		{Duration(61_000), "1 min 1 s"},
		{Duration(3_660_000), "1 h 1 min"},
		{ago(now.Add(time.Second), now), "just now"},
		{ago(now.Add(-25*time.Hour), now), "1 day ago"},
		{ago(now.AddDate(0, -1, 0), now), "20 Feb 2026"},
		{Count(2000, "run"), "2,000 runs"},
		{Percent(999, 1000), "99%"},
		{Percent(0, 0), "–"},
		{Sentence("élan is missing"), "Élan is missing."},
		{Sentence("http://shop.test is down."), "http://shop.test is down."},
		{Sentence(""), ""},
		{run.SpellReasons("It failed (write_not_sent) (twice)."), "It failed (the write was not sent) (twice)."},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestSlotsAndSecretsBecomeChips(t *testing.T) {
	want := []piece{
		{Text: "Type "}, {"one-time code from key", "chip secret"}, {Text: " into “Code for "}, {"‹Order no.›", "chip"}, {Text: "”"},
	}
	if diff := cmp.Diff(want, splitChips("Type “{{totp:key}}” into “Code for ‹Order no.›”")); diff != "" {
		t.Error(diff)
	}
}
