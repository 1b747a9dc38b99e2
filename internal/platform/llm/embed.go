package llm

import (
	"context"
	"errors"
	"fmt"
	"slices"

	openai "github.com/sashabaranov/go-openai"
)

// Embed returns a vector for each text, all of one length. It needs no chat model. It does not retry: a search goes on
// without it, and indexing comes back later. The error is ctx.Err() if ctx ended, and otherwise an *Error.
func (c *Client) Embed(ctx context.Context, model string, texts []string) ([][]float32, error) {
	call, cancel := context.WithTimeout(ctx, c.config.IdleTimeout)
	defer cancel()
	reply, err := c.through(plainExchange{c}).CreateEmbeddings(call, openai.EmbeddingRequestStrings{Input: texts, Model: openai.EmbeddingModel(model)})
	if vectors, ok := vectorsOf(reply.Data, len(texts)); err == nil && ok {
		return vectors, nil
	}
	failed, known := errors.AsType[*failure](err)
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case call.Err() != nil:
		failed = &failure{kind: KindTimeout}
	case !known:
		failed = &failure{kind: KindNotOpenAI, detail: "the reply was not one embedding for each text"}
	}
	return nil, c.explainEmbedding(model, failed)
}

// vectorsOf puts the vectors in the order of their texts. Some servers give every one the index 0.
func vectorsOf(data []openai.Embedding, count int) (vectors [][]float32, ok bool) {
	slices.SortStableFunc(data, func(a, b openai.Embedding) int { return a.Index - b.Index })
	for _, item := range data {
		if len(item.Embedding) == 0 || len(item.Embedding) != len(data[0].Embedding) {
			return nil, false
		}
		vectors = append(vectors, item.Embedding)
	}
	return vectors, len(vectors) == count
}

// explainEmbedding names the right setting where the advice for a chat would name ROTE_MODEL.
func (c *Client) explainEmbedding(model string, failed *failure) *Error {
	explained := c.explain(failed)
	if slices.Contains([]Kind{KindModelNotFound, KindUnsupported, KindBadRequest, KindContextTooLong}, failed.kind) {
		notes := explained.Message[len(c.advice(failed.kind)):]
		explained.Message = fmt.Sprintf("%s would not embed the text with %q. Check ROTE_EMBEDDING_MODEL.%s", c.Endpoint(), model, notes)
	}
	return explained
}
