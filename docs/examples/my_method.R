# An example of a user's own representation in R, and the twin of my_method.py: the share of a patient's mutations at
# or next to each of the genes where that share varies most.
folder <- commandArgs(trailingOnly = TRUE)[1]
read <- function(name) read.delim(file.path(folder, name), check.names = FALSE, quote = "", na.strings = "")

settings <- read("settings.tsv")
edges <- read("network.tsv")

shares <- function(part) {
  mutations <- as.matrix(read(paste0(part, "_mutations.tsv")))
  nearby <- mutations
  partners <- split(c(edges$second, edges$first), c(edges$first, edges$second))
  for (gene in names(partners)) {
    nearby[, gene] <- nearby[, gene] + rowSums(mutations[, partners[[gene]], drop = FALSE])
  }
  nearby / pmax(rowSums(mutations), 1)
}

train <- shares("train")
kept <- order(-apply(train, 2, var))[seq_len(settings$genes)]
for (part in c("train", "test")) {
  features <- if (part == "train") train else shares(part)
  write.table(features[, kept, drop = FALSE], file.path(folder, paste0(part, "_features.tsv")),
              sep = "\t", quote = FALSE, row.names = FALSE)
}
