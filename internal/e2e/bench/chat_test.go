//go:build bench

package bench

import (
	"archive/zip"
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"rote/internal/app"
	. "rote/internal/e2e/rig"
	"rote/internal/model/chat"
	"rote/internal/platform/llm"
	"rote/internal/platform/llm/llmtest"
)

const thinking = 500 * time.Millisecond

func startWithDocuments(b *testing.B, answer func(llmtest.Request) llmtest.Reply) (*Rote, *llmtest.Server) {
	const documents = 1000
	model := llmtest.New(b, answer)
	rote := Start(b, func(c *app.Config) { c.Model = llm.Config{BaseURL: model.URL, Model: "scripted"} })
	var packed bytes.Buffer
	archive, random := zip.NewWriter(&packed), rand.New(rand.NewPCG(6, 6))
	for n := range documents {
		page := Must(archive.Create(fmt.Sprintf("page-%d.md", n)))
		fmt.Fprintf(page, "# %s\n", madeUpWords(random, 3))
		for range 6 {
			fmt.Fprintf(page, "\n## %s\n\n%s.\n", madeUpWords(random, 3), madeUpWords(random, 150))
		}
	}
	if err := archive.Close(); err != nil {
		b.Fatal(err)
	}
	response := postTo(rote, "/docs?name=pages.zip", packed.Bytes())
	defer response.Body.Close()
	var added struct{ Documents int }
	if err := json.NewDecoder(response.Body).Decode(&added); err != nil || added.Documents != documents {
		b.Fatalf("%d documents were indexed: %v", added.Documents, err)
	}
	return rote, model
}

// madeUpWords draws on 20,000 words, which are as unevenly common as a language's.
func madeUpWords(random *rand.Rand, n int) string {
	zipf, words := rand.NewZipf(random, 1.1, 2, 20_000), make([]string, n)
	for i := range words {
		for _, digit := range strconv.FormatUint(zipf.Uint64()+10, 10) {
			words[i] += []string{"ba", "ko", "mi", "tu", "ra", "no", "vi", "zu", "lo", "pa"}[digit-'0']
		}
	}
	return strings.Join(words, " ")
}

func postTo(rote *Rote, path string, body []byte) *http.Response {
	request := Must(http.NewRequest(http.MethodPost, rote.URL+"/api/v1"+path, bytes.NewReader(body)))
	request.Header.Set("Authorization", "Bearer "+Token)
	return Must(http.DefaultClient.Do(request))
}

type heard struct {
	firstTokenMS float64
	text, last   string
	usage        chat.Usage
}

func ask(rote *Rote, chat, question string) (h heard) {
	began := time.Now()
	response := postTo(rote, "/chats/"+chat+"/messages", fmt.Appendf(nil, `{"content": [{"type": "text", "text": %q}]}`, question))
	defer response.Body.Close()
	for lines := bufio.NewScanner(response.Body); lines.Scan(); {
		switch field, value, _ := strings.Cut(lines.Text(), ": "); {
		case field == "event":
			h.last = value
		case field == "data" && h.last == "usage":
			_ = json.Unmarshal([]byte(value), &h.usage) // the caller compares it
		case field == "data" && h.last == "token":
			if h.text == "" {
				h.firstTokenMS = float64(time.Since(began).Microseconds()) / 1000
			}
			var token struct{ Text string }
			_ = json.Unmarshal([]byte(value), &token)
			h.text += token.Text
		}
	}
	return h
}

func newChat(b *testing.B, rote *Rote) string {
	return Call[chat.Chat](b, rote.Client, http.MethodPost, "/chats", nil).ID
}

// BenchmarkFirstToken times a question to its first token, through Rote and straight to the same model. Each round adds to one chat.
func BenchmarkFirstToken(b *testing.B) {
	random := rand.New(rand.NewPCG(7, 7))
	answer := madeUpWords(random, 150) + " [1]"
	rote, model := startWithDocuments(b, func(llmtest.Request) llmtest.Reply {
		time.Sleep(thinking)
		return llmtest.Reply{Text: answer}
	})
	chat, direct := newChat(b, rote), model.Client()
	ms := medians(15,
		func(int) float64 {
			got := ask(rote, chat, madeUpWords(random, 10)+"?")
			if requests := model.Requests(); got.text != answer || !strings.Contains(requests[len(requests)-1].Last().Content, "## [5]") {
				b.Fatalf("the turn lacks its answer or its five sources: %+v", got)
			}
			return got.firstTokenMS
		},
		func(int) (first float64) {
			began := time.Now()
			Must(direct.Chat(b.Context(), llm.Request{Messages: []llm.Message{{Role: llm.RoleUser, Content: "Why?"}}}, func(string) {
				first = cmp.Or(first, float64(time.Since(began).Microseconds())/1000)
			}))
			return first
		},
	)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(ms[0], "rote-ms")
	b.ReportMetric(ms[1], "model-ms")
	b.ReportMetric(ms[0]/ms[1], "rote/model")
}

// BenchmarkConcurrentChats holds every answer open until all have reached the model, and fails if any hears another's tokens or usage.
func BenchmarkConcurrentChats(b *testing.B) {
	const chats = 200
	var arrived atomic.Int32
	all := make(chan struct{})
	release := sync.OnceFunc(func() { close(all) })
	half := func(n int) string { return strings.Repeat(fmt.Sprintf("answer %d, ", n), 20) }
	rote, _ := startWithDocuments(b, func(r llmtest.Request) llmtest.Reply {
		words := strings.Fields(r.Last().Content)
		n := Must(strconv.Atoi(words[len(words)-1]))
		if arrived.Add(1) == chats {
			release()
		}
		return llmtest.Reply{Text: half(n), Hold: all, Rest: half(n), Usage: &llm.Usage{PromptTokens: 1000 + n, CompletionTokens: 1 + n}}
	})
	ids, random := make([]string, chats), rand.New(rand.NewPCG(8, 8))
	for n := range ids {
		ids[n] = newChat(b, rote)
	}
	defer time.AfterFunc(time.Minute, func() {
		b.Errorf("only %d chats were at the model at once", arrived.Load())
		release()
	}).Stop()
	var right atomic.Int32
	var asking sync.WaitGroup
	ms := timed(func() {
		for n, id := range ids {
			question := fmt.Sprint(madeUpWords(random, 10), " ", n)
			asking.Go(func() {
				got := ask(rote, id, question)
				if got.last != "done" || got.text != half(n)+half(n) || got.usage != (chat.Usage{PromptTokens: 1000 + n, CompletionTokens: 1 + n, ModelCalls: 1}) {
					b.Errorf("chat %d heard %+v", n, got)
					return
				}
				right.Add(1)
			})
		}
		asking.Wait()
	})
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(right.Load()), "chats-with-own-tokens-and-usage")
	b.ReportMetric(ms, "all-ms")
}
