//go:build bench

package bench

import (
	"bytes"
	"encoding/json"
	"fmt"
	"runtime"
	"testing"
	"time"

	"rote/db/dbtest"
	"rote/internal/assist/assistants"
	. "rote/internal/e2e/rig"
)

// longTracker is one Rasa Pro session in a broker's form, with ten events in each turn.
func longTracker(events int) []byte {
	var file bytes.Buffer
	for turn := range events / 10 {
		for i, event := range []string{
			`"action", "name": "action_listen"`,
			fmt.Sprintf(`"user", "text": "Send %d euros", "parse_data": {"intent": {"name": "transfer", "confidence": 0.9}, "commands": [{"command": "start flow"}]}`, turn),
			`"stack", "update": "[{\"op\": \"add\", \"path\": \"/0\", \"value\": {\"flow_id\": \"transfer\", \"step_id\": \"START\"}}]"`,
			`"flow_started", "flow_id": "transfer"`,
			fmt.Sprintf(`"slot", "name": "amount", "value": %d`, turn),
			`"stack", "update": "[{\"op\": \"replace\", \"path\": \"/0/step_id\", \"value\": \"confirm\"}]"`,
			`"action", "name": "utter_sent", "policy": "FlowPolicy", "confidence": 1.0`,
			fmt.Sprintf(`"bot", "text": "Sent %d euros"`, turn),
			`"flow_completed", "flow_id": "transfer"`,
			`"stack", "update": "[{\"op\": \"remove\", \"path\": \"/0\"}]"`,
		} {
			fmt.Fprintf(&file, `{"sender_id": "s%d", "timestamp": %d.5, "event": %s}`+"\n", events, 1_700_000_000+turn*10+i, event)
		}
	}
	return file.Bytes()
}

// trackerCost is what one piece of work took.
type trackerCost struct {
	time      time.Duration
	allocated uint64
}

func trackerCostOf(work func()) trackerCost {
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	start := time.Now()
	work()
	took := time.Since(start)
	runtime.ReadMemStats(&after)
	return trackerCost{took, after.TotalAlloc - before.TotalAlloc}
}

// BenchmarkLongTracker compares 100,000 events with 10,000. Linear growth is a ratio of 10.
func BenchmarkLongTracker(b *testing.B) {
	ctx, service := dbtest.Context(b), assistants.New(assistants.Options{DB: dbtest.New(b)})
	costs := map[string][]trackerCost{}
	for _, events := range []int{10_000, 100_000} {
		file, id := assistants.TrackerFile{Data: longTracker(events)}, ""
		measure := func(name string, work func()) { costs[name] = append(costs[name], trackerCostOf(work)) }
		measure("import", func() { id = Must(service.ImportTrackers(ctx, "", file)).Items[0].ID })
		measure("reimport", func() { Must(service.ImportTrackers(ctx, "", file)) })
		measure("context", func() { Must(json.Marshal(Must(service.Tracker(ctx, id)).Context())) })
		measure("page", func() { Must(service.Window(ctx, id, assistants.Viewpoint{From: events})) })
		measure("state", func() { Must(service.Moment(ctx, id, events)) })
	}
	for name, cost := range costs {
		b.ReportMetric(float64(cost[1].time)/float64(cost[0].time), name+"-time-ratio")
		b.ReportMetric(float64(cost[1].allocated)/float64(cost[0].allocated), name+"-memory-ratio")
		b.ReportMetric(float64(cost[1].time.Milliseconds()), name+"-ms")
	}
}
