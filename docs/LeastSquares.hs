-- The Haskell behind lsq_fn, in the order of docs/haskell-to-python.md.
-- It needs only the packages that come with GHC:  runghc docs/LeastSquares.hs
{-# LANGUAGE ExistentialQuantification #-}
module Main where

import Control.Arrow ((&&&), (***))
import Data.List (genericLength, group, minimumBy, nubBy, sort, tails)
import qualified Data.Map as Map
import Data.Maybe (catMaybes)
import Data.Ord (comparing)

-- PART 1: THE NOTEBOOK, corrected and finished, in floating point.
-- What prelude.py adds to Python (curry, uncurry, map, catMaybes, traverse and composition) is built in.

-- Points and lines (geometry.py)

data Point = Pt {ptx, pty :: Double} deriving (Eq, Show)
data Line = Line {intercept, slope :: Double} deriving (Eq, Show)

tupleToPoint :: (Double, Double) -> Point
tupleToPoint (x, y) = Pt x y

pointToTuple :: Point -> (Double, Double)
pointToTuple point = (ptx point, pty point)

ptList :: [Point]
ptList = map tupleToPoint [(1, 2), (2, 3), (4, 5)]

-- The centre (describe.py)

mean :: [Double] -> Maybe Double
mean [] = Nothing
mean values = Just (sum values / fromIntegral (length values))

findCenter :: [Point] -> Maybe Point
findCenter points = do
  x <- mean (map ptx points)
  y <- mean (map pty points)
  return (Pt x y)

-- A line's errors (geometry.py, describe.py)

lineYatX :: Line -> Double -> Double
lineYatX line x = intercept line + slope line * x

errorLinePoint :: Line -> Point -> Double
errorLinePoint line point = lineYatX line (ptx point) - pty point

mSE :: Line -> [Point] -> Maybe Double
mSE line = mean . map (^ 2) . map (errorLinePoint line)

fiveErrors :: [Maybe Double]
fiveErrors = map (`mSE` ptList) [Line {intercept = 2, slope = b} | b <- [1 .. 5]]

-- The line through two points (geometry.py)

findInterceptLine :: Point -> Point -> Maybe Line
findInterceptLine p q
  | ptx p == ptx q = Nothing
  | otherwise = Just (lineThrough p ((pty q - pty p) / (ptx q - ptx p)))

lineThrough :: Point -> Double -> Line
lineThrough point b = Line (pty point - b * ptx point) b

getLinePoints :: Line -> [Double] -> [Point]
getLinePoints line xs = [Pt x (lineYatX line x) | x <- xs]

-- Pairs (pairs.py, which also defines nubBy)

getCombinations :: [a] -> [(a, a)]
getCombinations items = do
  a <- items
  b <- items
  return (a, b)

eqPairs :: Eq a => (a, a) -> (a, a) -> Bool
eqPairs (a, b) other = other `elem` [(a, b), (b, a)]

distinctPairs :: [a] -> [(a, a)]
distinctPairs items = [(a, b) | a : later <- tails items, b <- later]

-- The search (search.py)

pairLines :: [Point] -> [Line]
pairLines = catMaybes . map (uncurry findInterceptLine) . distinctPairs

bestLine :: [Point] -> [Line] -> Maybe Line
bestLine points candidates
  | null points || null candidates = Nothing
  | otherwise = Just (minimumBy (comparing (`mSE` points)) candidates)

betterSlopes :: (Fractional a, Ord b) => (a -> b) -> a -> [a]
betterSlopes cost firstStep = scanl turn 0 (iterate (/ 2) firstStep)
  where turn b step = minimumBy (comparing cost) [b, b - step, b + step]

search :: Double -> [Point] -> Maybe Line
search firstStep points = do
  center <- findCenter points
  let cost b = mSE (lineThrough center b) points
  return (lineThrough center (betterSlopes cost firstStep !! 30))

-- PART 2: THE LIBRARY, in exact arithmetic.

-- Exact lines (geometry.py). Python's Line is both a Line and an ExactLine.

data ExactLine = ExactLine {exactIntercept, exactSlope :: Rational} deriving (Eq, Show)

yAt :: ExactLine -> Rational -> Rational
yAt line x = exactIntercept line + exactSlope line * x

roundedYatX :: ExactLine -> Double -> Double
roundedYatX line = fromRational . yAt line . toRational

exactPoint :: Point -> (Rational, Rational)
exactPoint (Pt x y) = (toRational x, toRational y)

-- The monoid (moments.py). Here every point has a weight of 1, so the sum of the weights is n.

data Moments = Moments {n, sumX, sumY, sumXX, sumXY, sumYY :: Rational} deriving (Eq, Show)

instance Semigroup Moments where
  Moments a b c d e f <> Moments a' b' c' d' e' f' =
    Moments (a + a') (b + b') (c + c') (d + d') (e + e') (f + f')

instance Monoid Moments where
  mempty = Moments 0 0 0 0 0 0

single :: Point -> Moments
single point = Moments 1 x y (x * x) (x * y) (y * y)
  where (x, y) = exactPoint point

momentsOf :: Foldable t => t Point -> Moments
momentsOf = foldMap single

splitsAnywhere :: [Point] -> [Point] -> Bool
splitsAnywhere ps qs = momentsOf (ps ++ qs) == momentsOf ps <> momentsOf qs

rolling :: Int -> [Point] -> [Moments]
rolling window points = [momentsOf (take window rest) | rest <- tails points, length rest >= window]

-- The scatter (scatter.py)

data Scatter = Scatter {pivotX, pivotY, sxx, sxy, syy :: Rational}

aboutCenter :: Moments -> Scatter
aboutCenter m = Scatter x y (sumXX m - x * sumX m) (sumXY m - x * sumY m) (sumYY m - y * sumY m)
  where (x, y) = (sumX m / n m, sumY m / n m)

throughPivot :: Scatter -> Rational -> ExactLine
throughPivot s b = ExactLine (pivotY s - b * pivotX s) b

squaredErrors :: Scatter -> Rational -> Rational
squaredErrors s b = sxx s * b ^ 2 - 2 * sxy s * b + syy s

exactMSE :: Moments -> ExactLine -> Rational
exactMSE m line = squaredErrors s (exactSlope line) / n m + (yAt line (pivotX s) - pivotY s) ^ 2
  where s = aboutCenter m

-- Reasons for failing (errors.py, moments.py)

data LsqError = TooFewPoints | ConstantX | ConstantY | NoUniqueLine deriving (Eq, Show)

scatterOf :: [Point] -> Either LsqError Scatter
scatterOf = checkedScatter . momentsOf

checkedScatter :: Moments -> Either LsqError Scatter
checkedScatter m
  | n m < 2 = Left TooFewPoints
  | sxx (aboutCenter m) == 0 = Left ConstantX
  | otherwise = Right (aboutCenter m)

-- The least-squares line (lines.py)

coefficients :: Scatter -> ExactLine
coefficients s = throughPivot s (sxy s / sxx s)

leastSquares :: [Point] -> Either LsqError ExactLine
leastSquares = fmap coefficients . scatterOf

-- Descriptions, exactly (describe.py)

exactMean :: [Double] -> Maybe Double
exactMean [] = Nothing
exactMean values = Just (fromRational (sum (map toRational values) / genericLength values))

-- The sample standard deviation
dev :: [Double] -> Maybe Double
dev values
  | count < 2 = Nothing
  | otherwise = Just (fromRational (root ((totalOfSquares - total ^ 2 / count) / (count - 1))))
  where
    count = genericLength values
    total = sum (map toRational values)
    totalOfSquares = sum (map ((^ 2) . toRational) values)

pearson :: Scatter -> Rational
pearson s = sxy s / root (sxx s * syy s)

correlation :: [Point] -> Either LsqError Double
correlation points = fromRational . pearson <$> (scatterOf points >>= withVaryingY)
  where withVaryingY s = if syy s == 0 then Left ConstantY else Right s

-- The search, exactly (search.py)

vertex :: (Rational -> Rational) -> Rational -> Rational
vertex parabola near = near - ((right - left) / 2) / (left - 2 * middle + right)
  where (left, middle, right) = (parabola (near - 1), parabola near, parabola (near + 1))

searchPath :: Scatter -> [ExactLine]
searchPath s = [throughPivot s b | b : _ <- group (slopes ++ [vertex cost (last slopes)])]
  where
    cost = squaredErrors s
    slopes = take 30 (betterSlopes cost (root (syy s / sxx s)))

searchLines :: [Point] -> Either LsqError [ExactLine]
searchLines = fmap searchPath . scatterOf

-- Folds (fold.py)

data Fold a b = forall m. Fold ([a] -> m) (m -> m -> m) (m -> b)

foldMapWith :: ([a] -> m) -> (m -> m -> m) -> Fold a m
foldMapWith ofBatch combine = Fold ofBatch combine id

-- Batches of two are enough to show the idea. Python's hold thousands of items.
runFold :: Fold a b -> [a] -> b
runFold (Fold ofBatch combine finish) = finish . foldl1 combine . map ofBatch . batches
  where batches items = case splitAt 2 items of
          (batch, []) -> [batch]
          (batch, rest) -> batch : batches rest

instance Functor (Fold a) where
  fmap f (Fold ofBatch combine finish) = Fold ofBatch combine (f . finish)

premap :: (c -> a) -> Fold a b -> Fold c b
premap f (Fold ofBatch combine finish) = Fold (ofBatch . map f) combine finish

zipFold :: Fold a b -> Fold a c -> Fold a (b, c)
zipFold (Fold ofBatch combine finish) (Fold ofBatch' combine' finish') =
  Fold (ofBatch &&& ofBatch') (\(m, m') -> combine m *** combine' m') (finish *** finish')

groupBy :: Ord k => (a -> k) -> Fold a b -> Fold a (Map.Map k b)
groupBy key (Fold ofBatch combine finish) =
  Fold (Map.map ofBatch . groupedBy) (Map.unionWith combine) (Map.map finish)
  where groupedBy items = Map.fromListWith (flip (++)) [(key item, [item]) | item <- items]

-- Other lines (lines.py)

theilSen :: [Point] -> Either LsqError ExactLine
theilSen points
  | null slopes = Left (if length points < 2 then TooFewPoints else ConstantX)
  | otherwise = Right (ExactLine (median [y - b * x | (x, y) <- exactPoints]) b)
  where
    exactPoints = map exactPoint points
    slopes = [(qy - py) / (qx - px) | ((px, py), (qx, qy)) <- distinctPairs exactPoints, px /= qx]
    b = median slopes

-- The line for errors in both x and y. varianceRatio is var(y errors) / var(x errors).
deming :: Double -> [Point] -> Either LsqError ExactLine
deming varianceRatio points
  | n m < 2 = Left TooFewPoints
  | sxy s /= 0 = Right (throughPivot s ((excess + root (excess ^ 2 + 4 * ratio * sxy s ^ 2)) / (2 * sxy s)))
  | excess < 0 = Right (ExactLine (pivotY s) 0)
  | otherwise = Left NoUniqueLine
  where
    ratio = toRational varianceRatio
    m = momentsOf points
    s = aboutCenter m
    excess = syy s - ratio * sxx s

-- What the folder exact/ does for Python

-- Two steps of Newton's method from a Double's root give about 200 bits. The square must fit in a Double.
root :: Rational -> Rational
root 0 = 0
root square = iterate improve (toRational (sqrt (fromRational square :: Double))) !! 2
  where improve r = (r + square / r) / 2

median :: [Rational] -> Rational
median values = (ordered !! ((count - 1) `div` 2) + ordered !! (count `div` 2)) / 2
  where
    ordered = sort values
    count = length values

-- Numbers that tests/check_haskell.py compares with the library's

main :: IO ()
main = do
  let points = map tupleToPoint [(1, 1.1), (2, 2.9), (4, 4.3), (5, 6.2), (7, 30)]
      say label values = putStrLn (unwords (label : values))
      showNumber value = [show (value :: Double)]
      showPoint point = let (x, y) = pointToTuple point in [show x, show y]
      showLine (Line a b) = [show a, show b]
      showExact (ExactLine a b) = showLine (Line (fromRational a) (fromRational b))
      showFit = either (pure . show) showExact
      parts = [take k (drop i points) | i <- [0 .. 4], k <- [0 .. 3]]
      line = fmap (fmap coefficients . checkedScatter) (foldMapWith momentsOf (<>))
      (fitted, highest) = runFold (zipFold line (premap pty (foldMapWith (foldr max 0) max))) points
  -- Part 1
  say "center" (foldMap showPoint (findCenter points))
  say "mse" (foldMap showNumber (mSE (Line 1 2) points))
  say "five_errors" (concatMap showNumber (catMaybes fiveErrors))
  say "line_points" (concatMap showPoint (getLinePoints (Line (1 / 3) 2) [0.1, 7]))
  say "unordered" [show (length (nubBy eqPairs (getCombinations [1 .. 5 :: Int])))]
  say "pair_lines" (concatMap showLine (pairLines points))
  say "best_line" (foldMap showLine (bestLine points (pairLines points)))
  say "search" (foldMap showLine (search 10 points))
  -- Part 2
  say "y_at_x" (showNumber (roundedYatX (ExactLine (1 / 3) 2) 0.1))
  say "law" [show (and [splitsAnywhere ps qs | ps <- parts, qs <- parts])]
  say "exact_mse" (showNumber (fromRational (exactMSE (momentsOf points) (ExactLine 1 2))))
  say "least_squares" (showFit (leastSquares points))
  say "vertical" (showFit (leastSquares [Pt 1 1, Pt 1 2]))
  say "mean" (foldMap showNumber (exactMean (map pty points)))
  say "dev" (foldMap showNumber (dev (map pty points)))
  say "correlation" (foldMap showNumber (correlation points))
  say "search_lines" (foldMap (concatMap showExact) (searchLines points))
  say "rolling" (foldMap (concatMap (showExact . coefficients)) (traverse checkedScatter (rolling 3 points)))
  say "one_pass" (showFit fitted ++ showNumber highest)
  say "groups" (foldMap showFit (runFold (groupBy ((> 3) . ptx) line) points))
  say "theil_sen" (showFit (theilSen points))
  say "deming" (showFit (deming 2 points))
