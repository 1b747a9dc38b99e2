package skill

import "testing"

func TestAQuestionsNumbersFollowTheirSlots(t *testing.T) {
	numbers := &Contract{Terms: []Term{{Field: "a", Origin: OriginInput, Value: "{{slot:1}}"}, {Field: "b", Origin: OriginInput, Value: "{{slot:2}}"}}}
	effect := (&Effect{Dialogs: []Dialog{{Numbers: numbers}}}).renumbered(func(slot int) int { return slot - 1 })
	if terms := effect.Terms(); terms[0].Origin != OriginAny || terms[1].Value != "{{slot:1}}" || numbers.Terms[1].Value != "{{slot:2}}" {
		t.Errorf("%+v became %+v", numbers.Terms, terms)
	}
}

func TestAFileMayHaveEveryFormOfTermAndNoHugeFactor(t *testing.T) {
	for _, form := range []Form{AsTidied, AsMarkup, AsNumber, AsDate, AsDay, AsPart, AsFile, AsChoice, AsToken, AsNext, AsAddress} {
		for _, source := range []Source{InControl, InRecordRow, InAddresses, InPage, InData} {
			if err := (Term{Origin: OriginInput, Form: form, Source: source, Factor: "-25/2"}).Validate(); err != nil {
				t.Errorf("%s from %s: %v", form, source, err)
			}
		}
	}
	if (Term{Origin: OriginInput, Factor: "1e999999999"}).Validate() == nil {
		t.Error("a factor that would take gigabytes to spell out was accepted")
	}
}
