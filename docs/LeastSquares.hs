-- The Haskell side of haskell-to-python.md. It needs only base:  runghc docs/LeastSquares.hs
module Main where

import Data.List (minimumBy, nubBy, sort, tails)
import Data.Maybe (catMaybes)
import Data.Ord (comparing)

-- Records

data Point = Pt {ptx, pty :: Double} deriving (Eq, Show)
data Line = Line {intercept, slope :: Double} deriving (Eq, Show)

tupleToPoint :: (Double, Double) -> Point
tupleToPoint = uncurry Pt

-- Maybe and Either

mean :: [Double] -> Maybe Double
mean [] = Nothing
mean values = Just (fromRational (sum (map toRational values) / fromIntegral (length values)))

data LsqError = TooFewPoints | ConstantX deriving (Eq, Show)

findCenter :: [Point] -> Maybe Point
findCenter points = do
  x <- mean (map ptx points)
  y <- mean (map pty points)
  return (Pt x y)

-- Currying and composition

lineYatX :: Line -> Double -> Double
lineYatX (Line a b) x = a + b * x

errorLinePoint :: Line -> Point -> Double
errorLinePoint line (Pt x y) = lineYatX line x - y

mSE :: Line -> [Point] -> Maybe Double
mSE line = mean . map (^ 2) . map (errorLinePoint line)

-- Pairs

getCombinations :: [a] -> [(a, a)]
getCombinations items = items >>= \a -> items >>= \b -> return (a, b)

eqPairs :: Eq a => (a, a) -> (a, a) -> Bool
eqPairs (a, b) other = other `elem` [(a, b), (b, a)]

distinctPairs :: [a] -> [(a, a)]
distinctPairs items = [(a, b) | a : later <- tails items, b <- later]

findInterceptLine :: Point -> Point -> Maybe Line
findInterceptLine p q = either (const Nothing) Just (leastSquares [p, q])

pairLines :: [Point] -> [Line]
pairLines = catMaybes . map (uncurry findInterceptLine) . distinctPairs

bestLine :: [Point] -> [Line] -> Maybe Line
bestLine points candidates
  | null points || null candidates = Nothing
  | otherwise = Just (minimumBy (comparing (`mSE` points)) candidates)

-- The monoid

data Moments = Moments {n, sumX, sumY, sumXX, sumXY, sumYY :: Rational} deriving (Eq, Show)

instance Semigroup Moments where
  Moments a b c d e f <> Moments a' b' c' d' e' f' =
    Moments (a + a') (b + b') (c + c') (d + d') (e + e') (f + f')

instance Monoid Moments where
  mempty = Moments 0 0 0 0 0 0

momentsOf :: Foldable t => t Point -> Moments
momentsOf = foldMap (single . exact)
  where single (x, y) = Moments 1 x y (x * x) (x * y) (y * y)

exact :: Point -> (Rational, Rational)
exact (Pt x y) = (toRational x, toRational y)

splitsAnywhere :: [Point] -> [Point] -> Bool
splitsAnywhere ps qs = momentsOf (ps ++ qs) == momentsOf ps <> momentsOf qs

-- The search, and the closed form

throughCenter :: Moments -> Rational -> Line
throughCenter m b = Line (fromRational ((sumY m - b * sumX m) / n m)) (fromRational b)

-- Every slope that the search tries to improve on, without end; the step must start large enough.
turns :: (Rational -> Rational) -> Rational -> [Rational]
turns cost firstStep = scanl turn 0 (iterate (/ 2) firstStep)
  where turn b step = minimumBy (comparing cost) [b, b - step, b + step]

squaredErrors :: [Point] -> Rational -> Rational
squaredErrors points b = sum [(a + b * x - y) ^ 2 | (x, y) <- map exact points]
  where
    m = momentsOf points
    a = (sumY m - b * sumX m) / n m

leastSquares :: [Point] -> Either LsqError Line
leastSquares points
  | n m < 2 = Left TooFewPoints
  | sxx == 0 = Left ConstantX
  | otherwise = Right (throughCenter m (sxy / sxx))
  where
    m = momentsOf points
    sxx = sumXX m - sumX m * sumX m / n m
    sxy = sumXY m - sumX m * sumY m / n m

-- The two lines hidden in all pairs

runsAndSlopes :: [Point] -> [(Rational, Rational)]
runsAndSlopes points =
  [(x' - x, (y' - y) / (x' - x)) | ((x, y), (x', y')) <- distinctPairs (map exact points), x /= x']

meanSlope, medianSlope :: [Point] -> Rational
meanSlope points = sum [run * run * b | (run, b) <- pairs] / sum [run * run | (run, _) <- pairs]
  where pairs = runsAndSlopes points
medianSlope = median . map snd . runsAndSlopes

median :: [Rational] -> Rational
median values = (ordered !! ((k - 1) `div` 2) + ordered !! (k `div` 2)) / 2
  where
    ordered = sort values
    k = length values

main :: IO ()
main = do
  let points = map tupleToPoint [(1, 1.1), (2, 2.9), (4, 4.3), (5, 6.2), (7, 30)]
      say label values = putStrLn (unwords (label : values))
      showLine (Line a b) = map show [a, b]
      rounded value = [show (fromRational value :: Double)]
      parts = [take k (drop i points) | i <- [0 .. 4], k <- [0 .. 3]]
  say "center" (foldMap (\(Pt x y) -> map show [x, y]) (findCenter points))
  say "mse" (foldMap (pure . show) (mSE (Line 1 2) points))
  say "unordered" [show (length (nubBy eqPairs (getCombinations [1 .. 5 :: Int])))]
  say "pair_lines" (concatMap showLine (pairLines points))
  say "best_line" (foldMap showLine (bestLine points (pairLines points)))
  say "search" (showLine (throughCenter (momentsOf points) (turns (squaredErrors points) 8 !! 40)))
  say "least_squares" (either (pure . show) showLine (leastSquares points))
  say "vertical" (either (pure . show) showLine (leastSquares [Pt 1 1, Pt 1 2]))
  say "mean_slope" (rounded (meanSlope points))
  say "median_slope" (rounded (medianSlope points))
  say "law" [show (and [splitsAnywhere ps qs | ps <- parts, qs <- parts])]
