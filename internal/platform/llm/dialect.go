package llm

import openai "github.com/sashabaranov/go-openai"

// dialect is the form of request that an endpoint accepts. The zero value is the most common one.
type dialect struct {
	noStreamOptions bool
	noTemperature   bool
	// completionTokens asks for max_completion_tokens in place of max_tokens.
	completionTokens bool
}

// dialectFor starts from what go-openai knows of reasoning models, for which it refuses max_tokens and a temperature.
func dialectFor(config Config) dialect {
	refused := func(request openai.ChatCompletionRequest) bool {
		request.Model = config.Model
		return openai.NewReasoningValidator().Validate(request) != nil
	}
	return dialect{
		noTemperature:    refused(openai.ChatCompletionRequest{Temperature: 0.5}),
		completionTokens: refused(openai.ChatCompletionRequest{MaxTokens: 1}), //nolint:staticcheck // asks whether the old field is refused
	}
}

// without returns the dialect that leaves out the parameters a rejection names. No flag is ever cleared, so adapting ends.
func (d dialect) without(rejection complaint) dialect {
	d.noStreamOptions = d.noStreamOptions || rejection.mentions("stream_options", "include_usage")
	d.noTemperature = d.noTemperature || rejection.mentions("temperature")
	d.completionTokens = d.completionTokens || rejection.mentions("max_completion_tokens")
	return d
}
