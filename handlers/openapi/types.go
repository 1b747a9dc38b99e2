package openapi

import (
	"encoding/json"
	"reflect"
	"time"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/go-json-experiment/json/jsontext"

	"rote/internal/access/auth"
	"rote/internal/automate/batches"
	"rote/internal/automate/packs"
	"rote/internal/format/tracker"
	"rote/internal/model/audit"
	"rote/internal/model/batch"
	"rote/internal/model/correction"
	"rote/internal/model/host"
	"rote/internal/model/pack"
	"rote/internal/model/run"
	"rote/internal/model/skill"
	"rote/internal/model/webhook"
)

// packageWords go before the names of a package's types.
var packageWords = map[string]string{
	"run": "Run", "skill": "Skill", "library": "Skill", "skillfile": "SkillFile", "hosts": "Host", "batches": "Batch", "batch": "Batch", "chat": "Chat",
	"correction": "Correction", "packs": "Pack", "assistants": "Assistant", "tracker": "Tracker", "search": "Document", "copilot": "Chat",
	"rasa": "Rasa", "rasaaction": "Rasa", "webhooks": "Webhook",
	"assistant": "Assistant", "audit": "Audit",
}

// ownSchemas are for the types whose JSON is not their Go shape.
var ownSchemas = map[reflect.Type]func() *openapi3.Schema{
	reflect.TypeFor[time.Time]():       openapi3.NewDateTimeSchema,
	reflect.TypeFor[[]byte]():          openapi3.NewBytesSchema,
	reflect.TypeFor[json.RawMessage](): anything,
	reflect.TypeFor[jsontext.Value]():  anything,
	reflect.TypeFor[any]():             anything,
	reflect.TypeFor[skill.InputValue](): func() *openapi3.Schema {
		return openapi3.NewAnyOfSchema(openapi3.NewStringSchema(), openapi3.NewFloat64Schema(), openapi3.NewBoolSchema())
	},
	reflect.TypeFor[run.Output](): func() *openapi3.Schema {
		listOf, row := func(item *openapi3.Schema) *openapi3.Schema { return openapi3.NewArraySchema().WithItems(item) }, openapi3.NewObjectSchema()
		return openapi3.NewAnyOfSchema(openapi3.NewStringSchema(), listOf(openapi3.NewStringSchema()), listOf(row.WithAdditionalProperties(openapi3.NewStringSchema())))
	},
	reflect.TypeFor[tracker.Entry](): func() *openapi3.Schema {
		event := openapi3.NewObjectSchema().WithProperty("event", openapi3.NewStringSchema()).WithAnyAdditionalProperties()
		event.Description = "An event in Rasa's format, with the fields that it came with."
		return event
	},
}

func anything() *openapi3.Schema { return &openapi3.Schema{Nullable: true} }

// enums has the values of the string types that are closed sets, and never empty in a reply.
var enums = enumsOf(
	values(run.Queued, run.Running, run.Waiting, run.Succeeded, run.Failed, run.Cancelled, run.Interrupted),
	values(run.ViaDemonstration, run.ViaReplay, run.ViaAgent, run.ViaReplayAgent),
	values(run.FallbackAgent, run.FallbackCoach, run.FallbackNone),
	values(run.Screenshot, run.Download),
	values(skill.Probation, skill.Trusted, skill.Quarantine),
	values(skill.Promoted, skill.Counted, skill.Kept, skill.Demoted, skill.Quarantined, skill.NoVerdict),
	values(skill.InputTypes...),
	values(skill.ChanceMeant, skill.ChanceFixed),
	values(skill.ActionNames()...),
	values(skill.Classes...),
	values(skill.FieldOrigins...),
	values(skill.RuleFixed, skill.RuleVary, skill.RuleTaught),
	values(correction.Accept, correction.Vary),
	values(host.SecretValue, host.SecretVariable, host.SecretFile),
	values(batch.Draft, batch.Running, batch.Paused, batch.Finished, batch.Cancelled),
	values(batch.RowPending, batch.RowHeld, batch.RowInvalid, batch.RowRunning, batch.RowDone, batch.RowFailed, batch.RowRefused, batch.RowUncertain, batch.RowSkipped),
	values(batches.Confirm, batches.Skip, batches.Retry, batches.MarkDone, batches.MarkNotDone),
	values(correction.Types...),
	values(pack.CorrectionStates...),
	values(correction.Failed, correction.Stopped, correction.Incorrect, correction.Replaced),
	values[pack.Verdict]("correct", "partial", "incorrect"),
	values(packs.KeepPacks, packs.TakeFiles, packs.KeepBoth),
	values(append(webhook.NoticeKinds(), webhook.Test)...),
	values(webhook.DeliveryPending, webhook.DeliveryDelivered, webhook.DeliveryFailed),
	values(auth.Roles()...),
	values(audit.Done, audit.Refused, audit.Unfinished),
)

type enum struct {
	of     reflect.Type
	values []any
}

func values[T ~string](all ...T) enum {
	e := enum{of: reflect.TypeFor[T]()}
	for _, value := range all {
		e.values = append(e.values, string(value))
	}
	return e
}

func enumsOf(all ...enum) map[reflect.Type][]any {
	byType := map[reflect.Type][]any{}
	for _, e := range all {
		byType[e.of] = e.values
	}
	return byType
}

func enumOf[T ~string]() *openapi3.Schema {
	return openapi3.NewStringSchema().WithEnum(enums[reflect.TypeFor[T]()]...)
}
