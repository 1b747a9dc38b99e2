//go:build real

package nginx_test

import (
	"archive/zip"
	"bufio"
	"bytes"
	"image/jpeg"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"rote/internal/app"
	"rote/internal/assist/assistants"
	. "rote/internal/e2e/rig"
	"rote/internal/model/assistant"
	"rote/internal/model/paging"
	"rote/internal/model/run"
	"rote/internal/platform/llm"
	"rote/internal/platform/llm/llmtest"
)

const clientAddress = "127.0.0.2"

// visitor reaches Rote only through nginx.
type visitor struct {
	*testing.T
	client *http.Client
	origin string
}

func (v visitor) open(status int, method, path, kind string, body io.Reader) *http.Response {
	v.Helper()
	request := Must(http.NewRequestWithContext(v.Context(), method, v.origin+path, body))
	request.Header = http.Header{"Content-Type": {kind}, "Origin": {v.origin}, "X-Forwarded-For": {"203.0.113.9"}}
	if strings.HasPrefix(path, "/api/") || path == "/mcp" {
		request.Header.Set("Authorization", "Bearer "+Token)
		request.Header.Set("Accept", "application/json, text/event-stream")
	}
	response, err := v.client.Do(request)
	if err != nil {
		v.Fatal(err)
	}
	if response.StatusCode != status {
		v.Fatalf("%s %s: %d %.1000s", method, path, response.StatusCode, Must(io.ReadAll(response.Body)))
	}
	return response
}

func (v visitor) read(status int, method, path, kind string, body io.Reader) (string, http.Header) {
	v.Helper()
	response := v.open(status, method, path, kind, body)
	defer response.Body.Close()
	return string(Must(io.ReadAll(response.Body))), response.Header
}

func (v visitor) submit(page, action string, fields url.Values) http.Header {
	v.Helper()
	form, _ := v.read(http.StatusOK, http.MethodGet, page, "", nil)
	fields.Set("csrf", regexp.MustCompile(`name="csrf" value="(\w+)"`).FindStringSubmatch(form)[1])
	_, header := v.read(http.StatusSeeOther, http.MethodPost, action, "application/x-www-form-urlencoded", strings.NewReader(fields.Encode()))
	return header
}

// stream returns a function that reads on until a line has some text. Whatever nginx held back, it would wait for in vain.
func (v visitor) stream(path string) (until func(text string) string) {
	response := v.open(http.StatusOK, http.MethodGet, path, "", nil) //nolint:bodyclose // when the test ends
	v.Cleanup(func() { response.Body.Close() })
	lines := bufio.NewReader(response.Body)
	return func(text string) string {
		v.Helper()
		for {
			line, err := lines.ReadString('\n')
			if strings.Contains(line, text) {
				return line
			} else if err != nil {
				v.Fatalf("%s never sent %q: %v", path, text, err)
			}
		}
	}
}

func TestTheManualsConfiguration(t *testing.T) {
	hold, address := make(chan struct{}), freeAddress()
	model := llmtest.New(t, func(llmtest.Request) llmtest.Reply {
		return llmtest.Reply{Text: "Quinces ripen ", Hold: hold, Rest: "in October."}
	})
	rote := Start(t, func(c *app.Config) {
		c.PublicURL, c.TrustedProxies, c.Model = "https://"+address, []string{"127.0.0.1"}, llm.Config{BaseURL: model.URL, Model: "scripted"}
	})
	client, folder := startNginx(t, address, rote.URL)
	site := NewSite(t, Pages{"/": HTML(`<form method=post action=/save><label>Part <input id=part name=part></label><button>Save</button></form>`)})
	rote.Succeed(t, run.Request{Task: `Add part "bolt"`, URL: site.URL, Steps: Steps(Fill("#part", "bolt"), Click("button"))})
	step := func(name string, try func(visitor)) {
		t.Run(name, func(t *testing.T) { try(visitor{t, client, rote.Config.PublicURL}) })
	}

	step("signing in", func(v visitor) {
		link, public := strings.CutPrefix(rote.App.SetupLink, v.origin)
		if !public {
			v.Fatalf("the set-up link is %s", link)
		}
		token := strings.TrimPrefix(link, "/setup?token=")
		v.submit(link, "/setup", url.Values{"token": {token}, "name": {"ada"}, "password": {"a made-up password"}})
		v.submit("/", "/sign-out", url.Values{})
		header := v.submit("/sign-in", "/sign-in", url.Values{"name": {"ada"}, "password": {"a made-up password"}})
		if cookie := Must(http.ParseSetCookie(header.Get("Set-Cookie"))); !cookie.Secure || header.Get("Strict-Transport-Security") == "" {
			v.Errorf("the answer had %v", header)
		}
		v.read(http.StatusOK, http.MethodGet, "/", "", nil)
		id, theirs := header.Get("X-Request-Id"), string(Must(os.ReadFile(filepath.Join(folder, "rote.log"))))
		if !strings.Contains(rote.Log.String(), "address="+clientAddress+" request_id="+id) || !strings.Contains(theirs, id) || strings.Contains(theirs, token) {
			v.Errorf("both logs should have request %s from %s, and neither the link's token:\n%s\n%s", id, clientAddress, theirs, rote.Log)
		}
	})
	step("a chat's answer arrives in parts", func(v visitor) {
		chat, _, _ := strings.Cut(v.submit("/chats/new", "/chats", url.Values{"content": {"When do they ripen?"}}).Get("Location"), "#")
		page, _ := v.read(http.StatusOK, http.MethodGet, chat, "", nil)
		until := v.stream(regexp.MustCompile(`/chats/\w+/answers/\w+/stream`).FindString(page))
		until("Quinces")
		close(hold)
		until("October")
	})
	step("coaching", func(v visitor) {
		id := Call[run.Run](v.T, rote.Client, http.MethodPost, "/runs", run.Request{Task: `Add part "nut"`, URL: site.URL, Coach: true}).ID
		coach := "/runs/" + id + "/coach"
		until := v.stream(coach + "/stream")
		picture, _ := v.read(http.StatusOK, http.MethodGet, strings.TrimSpace(strings.TrimPrefix(until("data: "+coach+"/picture"), "data: ")), "", nil)
		if _, err := jpeg.Decode(strings.NewReader(picture)); err != nil {
			v.Errorf("the picture: %v", err)
		}
		until(": heartbeat")
		v.submit(coach, coach+"/moves", url.Values{"turn": {"1"}, "move": {string(run.RunOn)}})
		until("event: close")
		if ended := Call[run.Run](v.T, rote.Client, http.MethodGet, "/runs/"+id, nil); ended.Status != run.Succeeded {
			v.Errorf("the run is %s", ended.Status)
		}
	})
	step("MCP", func(v visitor) {
		for _, c := range []struct{ call, want string }{
			{`"initialize", "params": {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}`, `"serverInfo"`},
			{`"tools/call", "params": {"name": "run_task", "arguments": {"task": "Add part \"cog\""}}`, `"status":"succeeded"`},
		} {
			got, _ := v.read(http.StatusOK, http.MethodPost, "/mcp", "application/json", strings.NewReader(`{"jsonrpc": "2.0", "id": 1, "method": `+c.call+`}`))
			if !strings.Contains(got, c.want) {
				v.Errorf("%s answered %s", c.call, got)
			}
		}
	})
	step("an upload near the greatest limit", func(v visitor) {
		var project bytes.Buffer
		files := zip.NewWriter(&project)
		Must(io.WriteString(Must(files.Create("domain.yml")), "intents: [greet]\n"))
		Must(Must(files.CreateHeader(&zip.FileHeader{Name: "models/model.tar.gz"})).Write(make([]byte, assistants.MaxZipBytes-1<<20)))
		if err := files.Close(); err != nil {
			v.Fatal(err)
		}
		// nginx would now fail the request if it wrote the body to its disk.
		if err := os.Remove(filepath.Join(folder, "body")); err != nil {
			v.Fatal(err)
		}
		v.read(http.StatusOK, http.MethodPost, "/api/v1/files?assistant=orchard", "application/zip", &project)
		if stored := Call[paging.Page[assistant.File]](v.T, rote.Client, http.MethodGet, "/files?assistant=orchard", nil).Items; len(stored) != 1 {
			v.Errorf("it stored %+v", stored)
		}
	})
}
