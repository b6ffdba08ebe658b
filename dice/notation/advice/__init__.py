"""What was probably meant, where a roll cannot be read or could be read in two ways.

The parser asks `other_rollers`, `doubtful_arithmetic` and `doubtful_labels` as it goes, and they
refuse with the rolls that may have been meant. `offers` adds the `rewrites` of the whole text,
and offers only those that can be read. It also words the cautions beside a result.
"""
