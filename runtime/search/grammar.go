package search

// The word classes are switches, since maps would be built at process start.

// isStop finds words that say nothing about a tool.
func isStop(term string) bool {
	switch term {
	case "a", "an", "the", "and", "or", "is", "are", "am", "was", "were", "be", "been", "being", "it", "its",
		"this", "that", "these", "those", "there", "do", "does", "did", "can", "could", "would", "should", "will", "shall",
		"may", "please", "i", "we", "you", "your", "our", "us", "they", "them", "their", "he", "she", "his", "her", "him",
		"which", "what", "who", "whom", "whose", "how", "when", "where", "why", "some", "any", "if", "whether", "then", "so",
		"than", "want", "need", "have", "has", "had", "s", "t", "d", "m", "ll", "ve", "just", "also", "but", "something", "anything",
		"don", "doesn", "didn", "isn", "aren", "hasn", "haven", "yet", "still", "really", "very", "already":
		return true
	}
	return isPreposition(term)
}

func isPreposition(term string) bool {
	switch term {
	case "of", "to", "for", "in", "on", "at", "by", "with", "from", "into", "as", "about", "using", "via":
		return true
	}
	return false
}

// isFiller finds words that may help to rank, but that no tool has to contain.
func isFiller(term string) bool {
	return term == "me" || term == "my" || term == "all" || isStop(term)
}

// isParticle finds words that change the sense of a verb before them.
func isParticle(term string) bool {
	switch term {
	case "up", "down", "out", "off", "back", "away", "over", "again", "know":
		return true
	}
	return false
}

// isDeterminer finds words that show the one before them to be a verb.
func isDeterminer(term string) bool {
	switch term {
	case "a", "an", "the", "my", "our", "this", "that", "it", "all", "some", "someone", "somebody", "something":
		return true
	}
	return false
}

// isPlaceholder finds words that stand in for an argument's value.
func isPlaceholder(term string) bool {
	switch term {
	case "someone", "somebody", "anyone", "anybody", "thing", "stuff", "one", "another":
		return true
	}
	return false
}

// isLightVerb finds verbs that leave the meaning to the words after them.
func isLightVerb(term string) bool {
	switch term {
	case "make", "give", "put", "take", "let", "turn", "keep", "go", "see", "look":
		return true
	}
	return false
}

// isPerson finds words for those whom a thing is done to: "text a customer".
func isPerson(term string) bool {
	switch term {
	case "user", "customer", "client", "person", "people", "colleague", "coworker", "teammate", "friend", "boss", "everyone", "everybody":
		return true
	}
	return false
}
