//go:build bench

// Package bench measures Rote against Playwright and against bare page loads, in one run. Run it with `make bench`.
package bench

import (
	"encoding/json"
	"os"
	"os/exec"
	"slices"
	"testing"
	"time"

	. "rote/internal/e2e/rig"
	"rote/internal/engine/browser"
	"rote/internal/platform/localpg/pgtest"
)

func TestMain(m *testing.M) { os.Exit(pgtest.Main(m)) }

// peer is Playwright, on the same Chromium build as Rote.
type peer struct {
	jobs    *json.Encoder
	answers *json.Decoder
}

func startPeer(b *testing.B) peer {
	cmd := exec.Command("node", "peer/peer.js", Must(browser.Executable(os.Getenv("ROTE_CHROMIUM"))))
	cmd.Stderr = os.Stderr
	input := Must(cmd.StdinPipe())
	p := peer{json.NewEncoder(input), json.NewDecoder(Must(cmd.StdoutPipe()))}
	if err := cmd.Start(); err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() {
		input.Close()
		_ = cmd.Wait()
	})
	return p
}

// do runs a job and returns the milliseconds that it reports, if any.
func (p peer) do(b *testing.B, job, url, value string) float64 {
	var answer struct {
		MS    float64
		Error string
	}
	err := p.jobs.Encode(map[string]string{"job": job, "url": url, "value": value})
	if err == nil {
		err = p.answers.Decode(&answer)
	}
	if err != nil || answer.Error != "" {
		b.Fatalf("Playwright's %s: %v %s", job, err, answer.Error)
	}
	return answer.MS
}

func timed(work func()) float64 {
	began := time.Now()
	work()
	return float64(time.Since(began).Microseconds()) / 1000
}

// medians takes turns between the contenders, so that a busy moment hits them alike. The first rounds only warm them up.
func medians(rounds int, contenders ...func(round int) float64) []float64 {
	const warmUp = 2
	times := make([][]float64, len(contenders))
	for round := range warmUp + rounds {
		for i, contender := range contenders {
			times[i] = append(times[i], contender(round))
		}
	}
	result := make([]float64, len(times))
	for i := range times {
		result[i] = slices.Sorted(slices.Values(times[i][warmUp:]))[rounds/2]
	}
	return result
}
