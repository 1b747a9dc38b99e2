package doctor

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"time"

	"rote/internal/engine/browser"
	"rote/internal/engine/guard"
	"rote/internal/platform/llm"
)

const (
	trialHost = "doctor.rote.test"
	// Only a browser that runs the script shows the words in one piece.
	trialPage = `<!doctype html><title>Trial</title><p></p><script>document.querySelector("p").textContent = "The page " + "works"</script>`
)

func (e *examination) chromium(ctx context.Context) []Finding {
	if e.config.NoWorkers {
		return []Finding{found(OK, "It is not needed, since ROTE_WORKERS is 0.")}
	}
	path, err := browser.Executable(e.config.Chromium)
	if err != nil {
		return []Finding{found(Problem, "%v", err)}
	}
	if err := e.loadPage(ctx); err != nil {
		return []Finding{found(Problem, "%s did not load a page: %v", path, err).
			advising("Check ROTE_CHROMIUM and ROTE_CHROMIUM_FLAGS, or install it again (on Debian: apt-get install chromium-headless-shell).")}
	}
	findings := []Finding{found(OK, "%s loaded a page and ran its script.", path)}
	if os.Geteuid() == 0 {
		findings = append(findings, found(Warning, "As root it has no sandbox.").advising("Run Rote as an ordinary user if it visits sites that you do not trust."))
	}
	return findings
}

// loadPage goes the way of a run, through a context and its proxy, to a page that this process serves.
func (e *examination) loadPage(ctx context.Context) error {
	nowhere, err := guard.New(nil)
	if err != nil {
		return err
	}
	chromium, err := browser.Start(ctx, browser.Options{
		Executable: e.config.Chromium, Flags: e.config.ChromiumFlags, Guard: nowhere, Log: e.config.Log,
		Sites: map[string]http.Handler{trialHost: http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, trialPage) })},
	})
	if err != nil {
		return err
	}
	defer chromium.Close()
	page, err := chromium.NewPage(ctx)
	if err != nil {
		return err
	}
	defer page.Close()
	if err := page.Navigate(ctx, "http://"+trialHost+"/"); err != nil {
		return err
	}
	for {
		shown, err := page.Screen.ShowsText(ctx, "The page works")
		if shown {
			return nil
		}
		if stopped := page.Pause(ctx, 50*time.Millisecond); stopped != nil {
			return errors.Join(errors.New("its text never showed"), err, stopped)
		}
	}
}

func (e *examination) model(ctx context.Context) []Finding {
	client, err := llm.New(e.config.Model)
	if err != nil {
		return []Finding{found(Problem, "%v", err)}
	}
	findings := []Finding{chat(ctx, client)}
	if name := e.config.EmbeddingModel; name != "" {
		finding := found(OK, "%s made an embedding.", name)
		if _, err := client.Embed(ctx, name, []string{"ping"}); err != nil {
			finding = found(Warning, "%v", err).advising("Until that is mended, search goes by words alone.")
		}
		findings = append(findings, finding)
	}
	return findings
}

func chat(ctx context.Context, client *llm.Client) Finding {
	if !client.Configured() {
		return found(OK, "None is set. Replays need none; the agent and the copilot need ROTE_MODEL.")
	}
	switch result, err := client.Check(ctx); {
	case ctx.Err() != nil:
		return found(Problem, "%s did not answer in time.", client.Endpoint()).advising("Check OPENAI_BASE_URL.")
	case err != nil:
		return found(Problem, "%v", err)
	case !result.CalledTool:
		return found(Warning, "%s answered, but did not call a tool.", client.Model()).advising("The agent needs a model that does; check ROTE_MODEL.")
	default:
		return found(OK, "%s at %s called a tool in %s.", client.Model(), client.Endpoint(), result.Latency.Round(time.Millisecond))
	}
}
