package skill

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func fixed(field, value string) Term { return Term{Field: field, Origin: OriginFixed, Value: value} }
func input(field, value string) Term { return Term{Field: field, Origin: OriginInput, Value: value} }

// refundSending is taughtRefund, studied, with a contract for its write.
func refundSending(terms ...Term) Script {
	script := taughtRefund()
	for _, step := range script.Steps {
		step.Effect.Edition = Edition
	}
	write := &script.Steps[2].Effect.Writes[0]
	write.Class, write.Contract = ClassWrite, &Contract{Terms: terms}
	return script
}

func contractedRefund() Script {
	return refundSending(
		Term{Field: "csrf", Origin: OriginGenerated, Form: AsToken}, fixed("fee", "4.00"), input("order", "{{slot:1}}"), input("reason", "Damaged"),
	)
}

func lastWrite(steps []Step) Write {
	writes := requiredWrites(steps)
	return writes[len(writes)-1]
}

// ruleLine puts the last write's contract on one line, with ? after it if the skill has to study it again.
func ruleLine(steps []Step) string {
	var parts []string
	for _, rule := range lastWrite(steps).Rules() {
		parts = append(parts, rule.Label+" "+rule.Must)
	}
	if NeedsStudy(steps) {
		parts = append(parts, "?")
	}
	return strings.Join(parts, " | ")
}

func wantRules(t *testing.T, steps []Step, want string) {
	t.Helper()
	if got := ruleLine(steps); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

const refundRules = "order “‹value 1›” | reason “Damaged” | fee “4.00” | csrf any token"

func lengthDigest(value string) string { return fmt.Sprint("digest", len(value)) }

func ruled(t *testing.T, steps []Step, fields ...FieldEdit) []Step {
	t.Helper()
	edited, _, err := RequestEdit{Step: 2, Fields: fields}.Apply(steps, lengthDigest)
	if err != nil {
		t.Fatal(err)
	}
	return edited
}

func TestEachKindOfTermHasWords(t *testing.T) {
	for want, term := range map[string]Term{
		"An input: the number “‹value 2›” × 100":                      {Origin: OriginInput, Value: "{{slot:2}}", Form: AsNumber, Factor: "100"},
		"An input: “‹value 1›”, or “1”":                               {Origin: OriginInput, Value: "{{slot:1}}", Chance: "1"},
		"A secret: “{{secret:pin}}”":                                  {Origin: OriginInput, Value: "{{secret:pin}}"},
		"A step: the page's own value for “Post”":                     {Origin: OriginInput, Value: "Post", Form: AsChoice},
		"The record: a value from the record's row":                   {Origin: OriginRecord, Source: InRecordRow},
		"The record: what the record's form came with, and not empty": {Origin: OriginRecord, Source: InControl, Filled: true},
		"Generated: “INV-7”, or a later number":                       {Origin: OriginGenerated, Form: AsNext, Value: "INV-7"},
		"Fixed: “{{slot:1}}”":                                         {Origin: OriginFixed, Value: "{{slot:1}}"},
		"Fixed: nothing":                                              {Origin: OriginFixed},
		"Fixed: one value, kept only as a hash (…456789)":             {Origin: OriginFixed, Digest: "ab:0123456789"},
		"A person: anything":                                          {Origin: OriginAny, ByPerson: true},
	} {
		rule := Write{Contract: &Contract{Terms: []Term{term}}}.Rules()[0]
		if got := rule.From + ": " + rule.Must; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAFieldsRuleChangesAndGoesBackToAsTaught(t *testing.T) {
	taught := contractedRefund().Steps
	wantRules(t, taught, refundRules)
	dearer := ruled(t, taught, FieldEdit{Field: "fee", Rule: RuleFixed, Value: "5.00"})
	wantRules(t, dearer, strings.Replace(refundRules, "4.00", "5.00", 1))
	free := ruled(t, dearer, FieldEdit{Field: "fee", Rule: RuleVary})
	if rule := lastWrite(free).Rules()[2]; rule.Must != "anything" || rule.Taught != "“4.00”" {
		t.Errorf("after two decisions: %+v", rule)
	}
	back := ruled(t, free, FieldEdit{Field: "fee", Rule: RuleTaught})
	if diff := cmp.Diff(contractedRefund().Steps, back) + cmp.Diff(contractedRefund().Steps, taught); diff != "" {
		t.Error(diff)
	}
	want := []StepChange{{"POST /customers/bob/refund: fee must hold “5.00”", "POST /customers/bob/refund: fee may vary"}}
	if diff := cmp.Diff(want, RequestChanges(dearer[2], free[2])); diff != "" {
		t.Error(diff)
	}
}

func TestASensitiveOrLongFixedValueIsKeptAsAHash(t *testing.T) {
	steps := refundSending(fixed("card", ""), fixed("password", ""), fixed("terms", "")).Steps
	steps = ruled(t, steps,
		FieldEdit{Field: "card", Rule: RuleFixed, Value: "4111 1111 1111 1111"}, FieldEdit{Field: "password", Rule: RuleFixed, Value: "plum"},
		FieldEdit{Field: "terms", Rule: RuleFixed, Value: strings.Repeat("a b ", 100)})
	for _, term := range lastWrite(steps).Terms() {
		if term.Value != "" || term.Digest == "" {
			t.Errorf("in clear: %+v", term)
		}
	}
}

func TestAChangeThatLosesACheckOfTheTaskHasACaution(t *testing.T) {
	for want, edit := range map[string]RequestEdit{
		"":                         {Fields: []FieldEdit{{Field: "fee", Rule: RuleVary}}},
		"order carries":            {Fields: []FieldEdit{{Field: "order", Rule: RuleVary}}},
		"no longer count as a wri": {Class: ClassHousekeeping},
		"was never sent":           {Class: ClassDraft},
	} {
		edit.Step = 2
		_, cautions, err := edit.Apply(contractedRefund().Steps, lengthDigest)
		if got := strings.Join(cautions, " "); err != nil || !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%+v: %q, %v", edit, got, err)
		}
	}
}

func TestABadChangeOfARequestNamesItsField(t *testing.T) {
	vary := FieldEdit{Field: "fee", Rule: RuleVary}
	for want, edit := range map[string]RequestEdit{
		"step: must be a step":            {Step: 3},
		"step: has no learned request":    {Step: 0},
		"request: must be":                {Step: 2, Request: -1},
		"class: must be":                  {Step: 2, Class: "beacon"},
		"fields[0].field: is not":         {Step: 2, Fields: []FieldEdit{{Field: "tip", Rule: RuleVary}}},
		"fields[1].field: is given twice": {Step: 2, Fields: []FieldEdit{vary, vary}},
		"fields[0].rule: must be":         {Step: 2, Fields: []FieldEdit{{Field: "fee"}}},
		"fields[0].value: goes only":      {Step: 2, Fields: []FieldEdit{{Field: "fee", Rule: RuleVary, Value: "1"}}},
		"fields[0].value: must be plain":  {Step: 2, Fields: []FieldEdit{{Field: "fee", Rule: RuleFixed, Value: "{{slot:1}}"}}},
		"fields[0].value: must be UTF-8":  {Step: 2, Fields: []FieldEdit{{Field: "fee", Rule: RuleFixed, Value: "\x00"}}},
	} {
		if _, _, err := edit.Apply(contractedRefund().Steps, lengthDigest); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestTeachingAgainKeepsWhatAPersonDecided(t *testing.T) {
	vary, five := FieldEdit{Field: "fee", Rule: RuleVary}, FieldEdit{Field: "fee", Rule: RuleFixed, Value: "5.00"}
	for name, c := range map[string]struct {
		decided FieldEdit
		fresh   []Term
		want    string
		same    bool
	}{
		"it may vary":                    {vary, []Term{fixed("fee", "9.00")}, "fee anything", true},
		"it may vary, and is not sent":   {vary, nil, "fee anything", true},
		"it now carries an input":        {vary, []Term{input("fee", "{{slot:1}}")}, "fee “‹value 1›”", false},
		"the accepted value":             {five, []Term{fixed("fee", "5.00")}, "fee “5.00”", true},
		"another value":                  {five, []Term{fixed("fee", "6.00")}, "fee “6.00”", false},
		"a value that looks generated":   {five, []Term{{Field: "fee", Origin: OriginGenerated}}, "fee “5.00”", true},
		"a new field that is empty":      {five, []Term{fixed("fee", "5.00"), fixed("tip", "")}, "fee “5.00” | tip nothing", true},
		"a new field that holds a value": {five, []Term{fixed("fee", "5.00"), fixed("tip", "1")}, "fee “5.00” | tip “1”", false},
	} {
		t.Run(name, func(t *testing.T) {
			old := ruled(t, refundSending(fixed("fee", "4.00")).Steps, c.decided)
			kept := KeepDecisions(old, refundSending(c.fresh...).Steps)
			wantRules(t, kept, c.want)
			if SameWrites(old, kept) != c.same {
				t.Errorf("SameWrites is %t", !c.same)
			}
		})
	}
}

func TestAPersonsClassOutlastsTeachingEvenIfItsRequestStaysAway(t *testing.T) {
	withPing := func() []Step {
		steps := contractedRefund().Steps
		steps[1] = steps[1].WithRequest(0, Write{Method: "POST", Path: Path{Pattern: "/ping"}, Class: ClassWrite})
		return steps
	}
	old, _, _ := RequestEdit{Step: 1, Class: ClassHousekeeping}.Apply(withPing(), nil)
	for _, fresh := range [][]Step{withPing(), contractedRefund().Steps} {
		kept := KeepDecisions(old, fresh)
		if diff := cmp.Diff(old[1].Requests(), kept[1].Requests()); diff != "" || !SameWrites(old, kept) {
			t.Errorf("same: %t\n%s", SameWrites(old, kept), diff)
		}
	}
	if SameWrites(withPing(), contractedRefund().Steps) {
		t.Error("another write makes no difference")
	}
}

func TestAValueThatWasAnInputByChanceIsNoOtherContract(t *testing.T) {
	byChance := Term{Field: "count", Origin: OriginInput, Value: "{{slot:1}}", Chance: "1"}
	if !SameWrites(refundSending(fixed("count", "1")).Steps, refundSending(byChance).Steps) {
		t.Error("they differ")
	}
}

func TestAPersonsClassNeverReachesAnotherCallAtTheSameAddress(t *testing.T) {
	calling := func(verbs ...string) []Step {
		step := Step{Action: Click, Effect: &Effect{Edition: Edition}}
		for i, verb := range verbs {
			step = step.WithRequest(i, Write{Method: "POST", Class: ClassWrite, Contract: &Contract{Terms: []Term{fixed("do", verb)}}})
		}
		return []Step{step}
	}
	old, _, _ := RequestEdit{Class: ClassHousekeeping}.Apply(calling("lock", "save"), nil)
	for _, fresh := range [][]Step{calling("save"), calling("save", "lock"), calling("delete")} {
		for _, request := range KeepDecisions(old, fresh)[0].Requests() {
			if verb := request.Terms()[0].Value; (request.Class == ClassHousekeeping) != (verb == "lock") {
				t.Errorf("%s is %s", verb, request.Class)
			}
		}
	}
}

func TestAFieldThatMustBeEmptyHasNoTermAndStaysListed(t *testing.T) {
	steps := ruled(t, refundSending(fixed("fee", "4.00")).Steps, FieldEdit{Field: "fee", Rule: RuleFixed})
	wantRules(t, KeepDecisions(steps, steps), "fee nothing")
	if terms := lastWrite(steps).Terms(); len(terms) > 0 {
		t.Errorf("%+v", terms)
	}
}

func TestARequestThatBecomesAWriteLearnsAContractInPlaceOfItsMarks(t *testing.T) {
	marked := func() []Step {
		steps := refundSending(fixed("do", "save")).Steps
		write := &steps[2].Effect.Writes[0]
		write.Class, write.Contract.OnlyMarks = ClassRead, true
		return steps
	}
	if _, _, err := (RequestEdit{Step: 2, Fields: []FieldEdit{{Field: "do", Rule: RuleVary}}}).Apply(marked(), nil); err == nil {
		t.Error("a mark took a rule")
	}
	if diff := cmp.Diff(marked(), withoutContracts(marked())); diff != "" {
		t.Errorf("an edit took the marks away:\n%s", diff)
	}
	edited, _, _ := RequestEdit{Step: 2, Class: ClassWrite}.Apply(marked(), nil)
	wantRules(t, edited, "?")
	wantRules(t, KeepDecisions(edited, marked()), "?")
}
